! The same program as main.c with kernel.c.
subroutine blend(n, to, from)
  integer :: n, i, j
  real(8) :: to(n, n), from(n, n)
  do i = 1, n
    do j = 1, n
      to(i, j) = to(i, j) * 0.5d0 + from(i, j)
    end do
  end do
end subroutine

program app
  real(8), allocatable :: to(:), from(:)
  integer :: n, i
  n = 300 + command_argument_count()
  allocate (to(n * n), from(n * n))
  do i = 1, n * n
    to(i) = 2
    from(i) = i - 1
  end do
  call blend(n, to, from)
  print '(i0)', nint(sum(to), 8)
end program
