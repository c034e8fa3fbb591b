#!/usr/bin/env bash
# An extension for another torch is told so, whether or not it links to torch's libraries.
. "$(dirname "$0")/extension.bash"

use_torch newest
make_environment
mkdir "$site/paper-1.egg"
echo ./paper-1.egg > "$site/easy-install.pth"
# PyTorch 1.0 moved this class to c10.
moved='namespace at { struct Error { Error(int); int code; }; }'
prebuilt "$site/linked" "$moved" 'at::Error(0).code' -Wl,--no-as-needed -lc10
prebuilt "$site/paper-1.egg/paper" "$moved" 'at::Error(0).code'

for name in linked paper; do
    exits_with 1 cudacc doctor --python "$name"
    shows '[framework-version]'
    refuses cudacc run -- python -c "import torch, $name"
    said 'a version of torch other than' 'at::Error::Error(int)' --no-build-isolation
    not said 'import torch'
done

# This torch has the name, so the version is not to blame.
prebuilt unlinked 'namespace c10::impl { void* GetAutogradMetaFactory(); }' '!c10::impl::GetAutogradMetaFactory()'
exits_with 1 cudacc doctor unlinked.so
shows '[underlinked]'
not shows 'import torch'
