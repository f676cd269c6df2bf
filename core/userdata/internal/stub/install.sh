bin=/usr/local/bin
is_right() { [ -f "$1" ] && [ "$(sha256sum <"$1")" = "$sum  -" ]; }
download() {
	if [ "$url" != "${url#file://}" ]; then
		cat <"${url#file://}"
	elif has curl; then
		printf 'url="%s"\n' "$url" | curl -fgsSL --connect-timeout 30 -y 30 -K -
	elif wget -V >/dev/null 2>&1; then
		printf '%s\n' "$url" | wget -q -t 1 -T 30 -O - -i -
	else
		wget -q -O - "$url" # BusyBox has no -i, and may crash on -T
	fi
}
if [ "$url" ]; then
	inlay=$bin/inlay new=$bin/.inlay.$$
	has sha256sum || fail "sha256sum is missing; use an image that has it"
	has curl || has wget || [ "$url" != "${url#file://}" ] || fail "curl and wget are missing; add one to packages"
	mkdir -p "$bin"
	[ -w "$bin" ] || is_right "$inlay" || fail "$bin is read-only; put inlay in the image, and leave inlay_binary out"
	for pause in 0 2 4 8 16; do
		is_right "$inlay" && break
		sleep "$pause"
		if ! download >"$new"; then
			why="the download failed; check its url"
		elif ! is_right "$new"; then
			why="the checksum is wrong; check its sha256, and that url is the bare binary"
		else
			mv -f "$new" "$inlay" || why="it cannot be put in $bin"
		fi
		rm -f "$new"
	done
	is_right "$inlay" || fail "inlay_binary for $machine: $why"
	chmod 755 "$inlay"
fi
