#!/usr/bin/env bash
# Five hundred unresolved names make a report that fits a screen.
. "$(dirname "$0")/../common.bash"

for i in $(seq 250); do
    echo "int missing_$i(), typed_$i(int); int use_$i() { return missing_$i() + typed_$i(0); }" >> main.cpp
    echo "int typed_$i(float) { return 0; }" >> other.cpp
done
echo 'int main() {}' >> main.cpp
refuses cudacc g++ main.cpp other.cpp -o app
said '250 names' 'parameter types differ' '230 more'
(($(ours | wc -l) <= 20))
