# shellcheck shell=bash
# Makes the container into a system that QEMU can boot, with Spytable installed.
source /check/steps.sh

# The usual first-stage image has every driver, and takes minutes to make and to unpack.
mkdir -p /etc/initramfs-tools/conf.d /usr/share/initramfs-tools/modules.d
echo MODULES=list >/etc/initramfs-tools/conf.d/few
printf '%s\n' virtio_pci virtio_blk ext4 crc32c_generic >/usr/share/initramfs-tools/modules.d/few
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends \
    linux-image-amd64 e2fsprogs >/dev/null 2>&1
installer >/check/installed 2>&1 || { cat /check/installed; exit 1; }
grep '^==' /check/installed

echo '/dev/vda / ext4 defaults 0 1' >/etc/fstab
echo uinput >/etc/modules-load.d/uinput.conf
echo 'd /run/remotes 0777' >/etc/tmpfiles.d/remotes.conf
# An emulated processor on a busy machine is far slower than any Pi.
printf '[Manager]\nDefaultTimeoutStartSec=600\n' >>/etc/systemd/system.conf
for service in engine display hardware; do
    mkdir "/etc/systemd/system/spytable-$service.service.d"
    printf '[Service]\nWatchdogSec=600\nTimeoutSec=600\n' \
        >"/etc/systemd/system/spytable-$service.service.d/slow.conf"
done
# All the services together get 400 MB, which includes the files that they read and run.
printf '[Slice]\nMemoryMax=400000000\nMemorySwapMax=0\n' >/etc/systemd/system/capped.slice
mkdir -p /etc/systemd/system/spytable-.service.d
printf '[Service]\nSlice=capped.slice\n' >/etc/systemd/system/spytable-.service.d/capped.conf
# The check only looks through --remote. Its touches go in by the kernel.
cat >/etc/systemd/system/spytable-display.service.d/check.conf <<'UNIT'
[Service]
ReadWritePaths=/run/remotes
ExecStartPre=espeak-ng -w /run/remotes/speech.wav "the sandbox lets me speak"
ExecStart=
ExecStart=/opt/spytable/current/bin/python -m spytable display --remote /run/remotes/display.remote
UNIT
rm -rf /var/cache/apt /var/lib/apt/lists /root/.cache # all this is copied to a disk next
cd /check
/opt/spytable/current/bin/python -c 'import table; table.make_photos(table.Path("/check/holiday"))'
/opt/spytable/current/bin/python -c 'import fullest; fullest.make_upload()'
echo passed
