#!/bin/sh
# The first process of the emulated ARM64 machine. It grades as an ordinary user, and then the machine stops.
set -e
export PATH=/usr/bin:/bin:/usr/sbin:/sbin:/usr/lib/jvm/java-17-openjdk-arm64/bin
if [ $# = 0 ]; then
  # The kernel lets no sandbox replace its very first root, so the same files are mounted over that.
  mkdir -p /proc /dev /tmp /again
  mount --no-mtab --bind / /again
  cd /again
  mount --no-mtab --no-canonicalize --move . /
  exec chroot . /init mounted
fi
mount --no-mtab -t proc proc /proc
mount --no-mtab -t devtmpfs dev /dev
mount --no-mtab -t tmpfs tmp /tmp
trap "echo o >/proc/sysrq-trigger; sleep 9" EXIT
ldconfig

export ADJUDGE=/checkout/adjudge HOME=/tmp LANG=C.UTF-8 LANGUAGES="c python"
as_user() { setpriv --reuid=1000 --regid=1000 --clear-groups "$@"; }
uname -srm
as_user "$ADJUDGE" doctor --sandbox namespaces c cpp java python
as_user env SANDBOX=namespaces python3 /checkout/tests/systems/grading.py Programs Functions Failures
as_user env SANDBOX=landlock LANGUAGES=c python3 /checkout/tests/systems/grading.py Programs
echo "every check passed"
