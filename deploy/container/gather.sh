#!/bin/sh
# Makes ROOT a file system in which the programs run, from the files of this Debian.
# Usage: gather.sh ROOT PROGRAM...
set -eu
root=$1
shift

install -D -t "$root/usr/bin" "$@"
install -D -m 644 LICENSE "$root/usr/share/doc/slipwake/LICENSE"
libraries=$(ldd "$@" | grep -oE '/[^ ]+ \(' | cut -d' ' -f1 | sort -u)
# ldd does not list what glibc loads later: to cancel a thread, and to read a file in UTF-16.
libraries="$libraries $(dpkg-query --listfiles libgcc-s1 libc6 |
    grep -E '/(libgcc_s\.so\.1|gconv/UTF-16\.so|gconv/gconv-modules)$')"
for file in $libraries /etc/ssl/certs/ca-certificates.crt /etc/debian_version /etc/os-release; do
    cp --parents --dereference "$file" "$root"
done
for folder in /usr/share/zoneinfo /usr/lib/locale/C.utf8 /lib/terminfo; do
    mkdir -p "$root${folder%/*}"
    cp --archive "$folder" "$root$folder"
done

# Each library's licence goes along, and its version, where scanners of images look for it.
mkdir -p "$root/var/lib/dpkg/status.d"
owners=$(for file in $libraries; do dpkg-query --search "*/${file##*/}"; done | cut -d: -f1)
for package in $(echo "$owners" | sort -u) ca-certificates tzdata ncurses-base; do
    dpkg-query --status "$package" >"$root/var/lib/dpkg/status.d/$package"
    install -D -m 644 "/usr/share/doc/$package/copyright" "$root/usr/share/doc/$package/copyright"
done

echo 'slipwake:x:7460:7460:Slipwake server:/var/lib/slipwake:/nonexistent' >"$root/etc/passwd"
echo 'slipwake:x:7460:' >"$root/etc/group"
echo 'hosts: files dns' >"$root/etc/nsswitch.conf"
