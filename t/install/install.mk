# With INSTALL_PACKAGE=1 the package is put into this system by dpkg, and taken out again.
test-install: all dist deb $(BUILD)/tools
	INSTALL_PACKAGE=$(INSTALL_PACKAGE) $(BATS) t/install </dev/null | t/tally

.PHONY: test-install
