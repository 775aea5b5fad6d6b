#!/usr/bin/env bash
# Packs a build whose prefix is /usr as a .deb in its folder, and prints that file's path. The
# Debian tools want a debian/ beside them, so they work in a folder of the build's.
set -euo pipefail
umask 022
here=$(dirname "$(realpath "$0")")
build=$(realpath "$1")
readonly here build
readonly work=$build/deb
readonly root=$work/debian/trammel

# Whoever builds it is its maintainer.
name=${DEBFULLNAME:-$(git config user.name 2>/dev/null || id -un)}
email=${DEBEMAIL:-$(git config user.email 2>/dev/null || echo "$(id -un)@$(uname -n)")}
version=$(meson introspect --projectinfo "$build" |
  python3 -c 'import json, sys; print(json.load(sys.stdin)["version"])')
readonly name email version

rm -rf "$work" "$build"/trammel_*.deb
mkdir -p "$root/DEBIAN"
meson install -C "$build" --destdir "$root" --strip --quiet --no-rebuild >&2
cd "$work"

sed "1a Maintainer: ${name//\\/} <$email>" "$here/control" >debian/control
printf 'trammel (%s) unstable; urgency=medium\n\n  * Built from the source.\n\n -- %s <%s>  %s\n' \
  "$version" "$name" "$email" "$(date -R -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")" >debian/changelog
install -m 644 debian/changelog "$here/copyright" "$root/usr/share/doc/trammel"
install -D -m 644 "$here/lintian-overrides" "$root/usr/share/lintian/overrides/trammel"
gzip -9n "$root"/usr/share/man/man1/* "$root/usr/share/doc/trammel/changelog"
chmod 644 "$root"/usr/lib/*/libtrammel.so.1

echo "libtrammel 1 trammel (>= $version)" >"$root/DEBIAN/shlibs"
echo "activate-noawait ldconfig" >"$root/DEBIAN/triggers"
(cd "$root" && find usr -type f -print0 | LC_ALL=C sort -z | xargs -0 md5sum >DEBIAN/md5sums)
dpkg-shlibdeps "$root"/usr/bin/* "$root"/usr/lib/*/libtrammel.so.1
dpkg-gencontrol -P"$root"
dpkg-deb --root-owner-group --build "$root" "$build" >/dev/null
echo "$build"/trammel_*.deb
