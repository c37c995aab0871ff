! Simulation: implicit vertical heat conduction in every soil column of a land model, with one
! tridiagonal (Thomas) solve per column and time step.
module soil
  use iso_fortran_env, only: wp => real64
  implicit none
  type :: land_state
    real(wp), allocatable :: temp(:, :, :), kappa(:, :, :) ! longitude, latitude, level
    real(wp), allocatable :: flux(:, :)
  end type
contains
  subroutine conduct(land, dt, dz)
    !dir$ noinline
    type(land_state), intent(inout) :: land
    real(wp), intent(in) :: dt, dz
    real(wp), dimension(size(land%temp, 3)) :: a, b, c, d
    real(wp) :: m
    integer :: i, j, k, nz
    nz = size(land%temp, 3)
    do i = 1, size(land%temp, 1)
      do j = 1, size(land%temp, 2)
        a(1) = 0
        a(2:) = -0.5_wp * dt / dz**2 * (land%kappa(i, j, :nz - 1) + land%kappa(i, j, 2:))
        c(:nz - 1) = a(2:)
        c(nz) = 0
        b = 1 - a - c
        d = land%temp(i, j, :)
        d(1) = d(1) + dt / dz * land%flux(i, j)
        do k = 2, nz
          m = a(k) / b(k - 1)
          b(k) = b(k) - m * c(k - 1)
          d(k) = d(k) - m * d(k - 1)
        end do
        land%temp(i, j, nz) = d(nz) / b(nz)
        do k = nz - 1, 1, -1
          land%temp(i, j, k) = (d(k) - c(k) * land%temp(i, j, k + 1)) / b(k)
        end do
      end do
    end do
  end subroutine
end module

program main
  use soil
  use iso_fortran_env, only: error_unit, int64
  implicit none
  type(land_state) :: land
  integer, volatile :: hidden(4) = [180, 90, 30, 45]
  integer(int64) :: start, finish, rate, checksum
  integer :: nx, ny, nz, steps, i, j, k, step
  nx = hidden(1)
  ny = hidden(2)
  nz = hidden(3)
  steps = hidden(4)
  allocate (land%temp(nx, ny, nz), land%kappa(nx, ny, nz), land%flux(nx, ny))
  do j = 1, ny
    do i = 1, nx
      land%temp(i, j, :) = [(275 + mod(i * 37 + j * 11 + k * 5, 101) / 7.0_wp, k = 1, nz)]
      land%kappa(i, j, :) = [(3e-7_wp + mod(i * 13 + j * 29 + k, 103) * 7e-9_wp, k = 1, nz)]
      land%flux(i, j) = (mod(i * 7 + j * 17, 97) - 48) * 1e-7_wp
    end do
  end do
  call system_clock(start, rate)
  do step = 1, steps
    call conduct(land, 1800.0_wp, 0.05_wp)
  end do
  call system_clock(finish)
  checksum = 0
  do k = 1, nz
    do j = 1, ny
      do i = 1, nx
        checksum = ieor(ishftc(checksum, 7), transfer(land%temp(i, j, k), checksum))
      end do
    end do
  end do
  print '(a, z16.16)', 'checksum ', checksum
  write (error_unit, '(a, f10.6)') 'seconds ', real(finish - start, wp) / rate
  deallocate (land%temp, land%kappa, land%flux)
end program
