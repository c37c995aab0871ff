! Statistics: the squared Mahalanobis distance of every observation from the column means,
! given the inverse of the covariance matrix.
module outliers
  use iso_fortran_env, only: dp => real64
  implicit none
contains
  subroutine mahalanobis(x, sinv, d2)
    !dir$ noinline
    real(dp), intent(in) :: x(:, :), sinv(:, :)
    real(dp), intent(out) :: d2(:)
    real(dp), allocatable :: mu(:), dev(:), w(:)
    integer :: n, p, i, j
    n = size(x, 1)
    p = size(x, 2)
    allocate (w(p))
    mu = sum(x, dim=1) / n
    do i = 1, n
      dev = x(i, :) - mu
      do j = 1, p
        w(j) = sum(sinv(j, :) * dev)
      end do
      d2(i) = dot_product(dev, w)
    end do
  end subroutine
end module

program main
  use outliers
  use iso_fortran_env, only: error_unit, int64
  implicit none
  real(dp), allocatable :: x(:, :), sinv(:, :), d2(:)
  integer, volatile :: observations = 11000, variables = 190
  integer(int64) :: start, finish, rate, checksum
  integer :: n, p, i, j
  n = observations
  p = variables
  allocate (x(n, p), sinv(p, p), d2(n))
  do j = 1, p
    x(:, j) = [(mod(i * 37 + j * 101 + i * j, 1009) / 1009.0_dp, i = 1, n)]
    sinv(:, j) = [(1.0_dp / (1 + abs(i - j)), i = 1, p)]
  end do
  call system_clock(start, rate)
  call mahalanobis(x, sinv, d2)
  call system_clock(finish)
  checksum = 0
  do i = 1, n
    checksum = ieor(ishftc(checksum, 7), transfer(d2(i), checksum))
  end do
  print '(a, z16.16)', 'checksum ', checksum
  write (error_unit, '(a, f10.6)') 'seconds ', real(finish - start, dp) / rate
  deallocate (x, sinv, d2)
end program
