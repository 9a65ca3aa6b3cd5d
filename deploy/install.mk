# Installing and packaging. docs/installing.md explains these targets.

.PHONY: install install-server install-client uninstall deb check-packages check-service

PREFIX      ?= /usr/local
BINDIR      ?= $(PREFIX)/bin
LIBEXECDIR  ?= $(PREFIX)/libexec
DATADIR     ?= $(PREFIX)/share
MANDIR      ?= $(DATADIR)/man
DOCDIR      ?= $(DATADIR)/doc/slipwake
ZSHDIR      ?= $(DATADIR)/zsh/site-functions
UNITDIR     ?= $(PREFIX)/lib/systemd/system
UDEVDIR     ?= $(PREFIX)/lib/udev/rules.d
# Unlike lib/, this is searched under ~/.local as well as under /usr and /usr/local.
USERUNITDIR ?= $(DATADIR)/systemd/user

VERSION = $(shell sed -n 's/.*SLIPWAKE_VERSION "\(.*\)"/\1/p' shared/core/base.h)
DATE = $(shell date -u +%F -d "$$(sed -n '/^ -- /{s/.*>  //p;q}' deploy/debian/changelog)")
INSTALL_VARIABLES := BUILD VERSION DATE DESTDIR PREFIX BINDIR LIBEXECDIR DATADIR MANDIR DOCDIR ZSHDIR \
                     UNITDIR UDEVDIR USERUNITDIR
installer = $(foreach name,$(INSTALL_VARIABLES),$(name)='$(subst ','\'',$($(name)))') deploy/install.sh

install: install-server install-client

install-server: server
	@$(installer) install server

# The client plays solo on a private server.
install-client: $(BUILD)/slipwake install-server
	@$(installer) install client

# Scores, configs and backups stay.
uninstall:
	@$(installer) uninstall client
	@$(installer) uninstall server

# Its objects are its own, since Debian has its own compiler flags.
deb:
	@deploy/install-packages.sh server client deb
	@deploy/debian/build.sh $(BUILD)/deb $(BUILD)/deb/objects -j$(JOBS)
	@ls $(BUILD)/deb/*.deb

# Packs the programs that `make` built, and checks the packages without installing them.
check-packages:
	@deploy/install-packages.sh server client deb packages
	@$(MAKE) --no-print-directory -j$(JOBS) all
	@tests/packages/check.sh $(BUILD)

# As root: boots a scratch Debian, installs the packages there, and works the services.
check-service: deb
	@deploy/install-packages.sh service
	@tests/packages/service.sh $(BUILD)/deb
