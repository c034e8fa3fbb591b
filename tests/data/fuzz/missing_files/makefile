ROOT = /old
SRC = $(CURDIR)/src # sources
app: $(ROOT)/src/a.cu
%.o: $(SRC)/%.cu
