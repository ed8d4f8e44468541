# Dear ImGui compiles six times faster with clang than with gcc. Changing any of
# these rebuilds it, so they are set here and nowhere else.
export CC := clang
export CXX := clang++
export CGO_CXXFLAGS := -O2 -g -Wno-unknown-warning-option

ARGS ?=
TESTFLAGS ?=
XVFB := xvfb-run --auto-servernum --server-args='-screen 0 1920x1080x24'
LINUX := $(filter Linux,$(shell uname -s))

.PHONY: run build test fuzz bench lint clean

run: build
ifeq ($(DISPLAY)$(if $(LINUX),,has a screen),)
	@.ci/packages headless
	@echo "There is no display, so the acceptance walk plays under Xvfb."
	@mkdir -p out
	cd out && $(XVFB) ../bin/portalscope --size 1600x900 --script ../docs/scripts/acceptance-window.txt $(ARGS)
	@echo "The screenshots are in $(CURDIR)/out:" && ls out/*.png
else
	bin/portalscope $(ARGS)
endif

build:
	@.ci/packages build
	CGO_ENABLED=0 go build -o bin/ ./cmd/portalctl
	CGO_ENABLED=1 go build -o bin/ ./cmd/portalscope

test:
	@.ci/packages build headless test
	CGO_ENABLED=1 $(if $(LINUX),$(XVFB)) go test $(TESTFLAGS) ./...

# make fuzz FUZZ=net/msg FUZZTIME=30s
fuzz:
	@.ci/fuzz '$(FUZZ)'

bench:
	@.ci/packages build headless
	CGO_ENABLED=1 $(if $(LINUX),$(XVFB)) go test -p 1 -run '^$$' -bench . -benchmem ./...

lint:
	@.ci/packages build
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "gofmt would change:"; echo "$$unformatted"; exit 1; }
	go vet ./...
	"$$(.ci/linter)" run ./...

clean:
	rm -rf bin dist out
