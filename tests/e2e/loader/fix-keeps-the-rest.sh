#!/usr/bin/env bash
# What fix writes works wherever the original did.
. "$(dirname "$0")/../common.bash"
need patchelf
PATH=$PATH:/sbin
need ldconfig

mkdir lib own elsewhere
shared_library lib/base 'int base(void) { return 0; }' -Wl,-soname,libbase.so
shared_library own/own 'int part(void) { return 0; }' -Wl,-soname,libown.so

# ldconfig would take libtop.so.1.2.orig for a later version.
gcc -shared -fPIC -x c - -x none -o libtop.so.1.2 -Wl,-soname,libtop.so.1 -Llib -lbase <<< 'int base(void); int top(void) { return base(); }'
mends cudacc fix libtop.so.1.2
ldconfig -n .
prints libtop.so.1.2 readlink libtop.so.1

# shellcheck disable=SC2016
gcc -x c - -x none -o app -Llib -lbase -Lown -lown -Wl,-rpath,'$ORIGIN/own' <<< 'int base(void), part(void); int main(void) { return base() + part(); }'
mends cudacc fix app -o elsewhere/app
elsewhere/app

# A program that unpacks itself looks for its data at the end of its file.
cp app installer
echo payload >> installer
refuses cudacc fix installer
said 'data after its last section'
prints payload tail -c 8 installer

group=$(id -G | awk '{ print $NF }')
chgrp "$group" app
chmod 2750 app
mends cudacc fix app
prints "2750 $group" stat -c '%a %g' app
