NVCC = nvcc
CXXFLAGS = -O2 -Wall -fPIC -MMD

app: jit.o triple.o
	$(CXX) -pthread $^ -o $@

%.o: %.cu
	$(NVCC) -c $< -o $@
