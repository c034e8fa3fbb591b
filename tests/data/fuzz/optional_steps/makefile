-include gpu.mk
gpu.mk: ; ./detect.sh > $@
app: a.cu
	-time $(NVCC) a.cu || true
