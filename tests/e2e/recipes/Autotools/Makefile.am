lib_LTLIBRARIES = libtriple.la
libtriple_la_SOURCES = triple.cu
libtriple_la_LIBTOOLFLAGS = --tag=CXX
nodist_EXTRA_libtriple_la_SOURCES = links_as_cxx.cpp

bin_PROGRAMS = app
app_SOURCES = jit.cpp
app_LDADD = libtriple.la

.cu.lo:
	$(LIBTOOL) --tag=CXX --mode=compile $(CXX) $(CXXFLAGS) -c -o $@ $<
