AC_INIT([recipe], [1])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
AC_PROG_CXX
LT_INIT([disable-static])
AC_CHECK_FUNC([nvrtcVersion], [AC_MSG_ERROR([a probe was repaired])])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
