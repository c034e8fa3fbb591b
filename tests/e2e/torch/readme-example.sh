#!/usr/bin/env bash
# The README's extension installs with exactly the messages that it shows, and its operator works.
. "$(dirname "$0")/extension.bash"

need_cuda_13
use_torch newest
make_environment
mkdir extension
cp "$project"/examples/extension/{setup.py,scale.cpp,kernel.cu} extension
python3 "$project/tests/console_examples.py" --machine torch "$project"/*.md "$project"/docs/*.md

prints '[3.0, 6.0]' python3 -W ignore - "$site"/scale.*.so << 'CODE'
import sys, torch
torch.ops.load_library(sys.argv[1])
x = torch.tensor([1.0, 2.0], device="cuda" if torch.cuda.is_available() else "cpu")
torch.ops.example.scale(x, 3)
print(x.tolist())
CODE
