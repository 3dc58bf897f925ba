# Builds and installs the C library on Linux: `make install PREFIX=/usr/local`.
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
# Cargo's profile, and the folder that it builds into.
PROFILE ?= release
FOLDER ?= $(PROFILE)
HEADER ?= include/lifebits.h
CARGO_TARGET_DIR ?= ../../target

built := $(CARGO_TARGET_DIR)/$(FOLDER)/liblifebits_c
version := $(shell sed -n 's/^version = "\(.*\)"/\1/p' ../../Cargo.toml)
soname := liblifebits.so.0

.PHONY: build install header

build:
	cargo rustc --locked --package lifebits-c --lib --profile $(PROFILE) \
		--target-dir $(CARGO_TARGET_DIR) -- -C link-arg=-Wl,-soname,$(soname)

# Without Cargo, as under sudo, this installs what `make` has built.
install: $(if $(shell command -v cargo),build)
	install -D -m 644 $(HEADER) "$(DESTDIR)$(PREFIX)/include/lifebits.h"
	install -D -m 644 $(built).a "$(DESTDIR)$(LIBDIR)/liblifebits.a"
	install -D -m 755 $(built).so "$(DESTDIR)$(LIBDIR)/$(soname)"
	ln -sf $(soname) "$(DESTDIR)$(LIBDIR)/liblifebits.so"
	install -d "$(DESTDIR)$(LIBDIR)/pkgconfig"
	sed -e 's|@PREFIX@|$(abspath $(PREFIX))|' -e 's|@LIBDIR@|$(abspath $(LIBDIR))|' \
		-e 's|@VERSION@|$(version)|' lifebits.pc.in >"$(DESTDIR)$(LIBDIR)/pkgconfig/lifebits.pc"

# Writes the header from the doc comments in src. Run it after a change: CI fails on a stale one.
header:
	cbindgen --quiet --config cbindgen.toml --output $(HEADER) src/lib.rs
