# Dear ImGui compiles six times faster with clang than with gcc. Changing any of
# these rebuilds it, so they are set here and nowhere else.
export CC := clang
export CXX := clang++
export CGO_CXXFLAGS := -O2 -g -Wno-unknown-warning-option

ARGS ?=
TESTFLAGS ?=
XVFB := xvfb-run --auto-servernum --server-args='-screen 0 1920x1080x24'
LINUX := $(filter Linux,$(shell uname -s))
# Where make install puts things.
PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
DESTDIR ?=

RELEASE := $(shell sed -n 's/^const release = "\(.*\)"/\1/p' app/version/version.go)
COMMIT := $(if $(wildcard .git),$(shell git describe --always --abbrev=12 --exclude='*' --dirty=.modified 2>/dev/null))
STAMP := -X portalscope/app/version.commit=$(COMMIT)
# With -trimpath no program holds a path of this machine. The tests take it too, so that they share the build cache.
export GOFLAGS := $(filter-out -trimpath -buildvcs=%,$(shell go env GOFLAGS 2>/dev/null)) -trimpath -buildvcs=false

.PHONY: docs run build install uninstall dist dist-linux dist-windows test promises race fuzz soak bench lint clean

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
	CGO_ENABLED=0 go build -ldflags '$(STAMP)' -o bin/ ./cmd/portalctl
	CGO_ENABLED=1 go build -ldflags '$(STAMP)' -o bin/ ./cmd/portalscope

install uninstall: export PREFIX := $(PREFIX)
install uninstall: export DESTDIR := $(DESTDIR)
install: build
	@.ci/install

uninstall:
	@.ci/install remove

dist: dist-linux dist-windows

dist-linux dist-windows: dist-%:
	@.ci/packages build $(filter windows,$*)
	@RELEASE=$(RELEASE) STAMP='$(STAMP)' .ci/dist $*

test:
	@.ci/packages build headless test emulator
	CGO_ENABLED=1 $(if $(LINUX),$(XVFB)) .ci/test $(TESTFLAGS) ./...

# What each release promised, against that release as git has it: make promises ONLY=API
promises:
	@.ci/packages build headless
	$(if $(LINUX),$(XVFB)) go test -C cmd/internal/promises -tags promises $(TESTFLAGS) -run 'TestPromises//$(ONLY)'

# The packages that start goroutines or are shared between them, less those that would rebuild Dear ImGui.
# The whole client is ten times slower under the detector, so of its tests only those with real workers or sockets run.
race:
	@.ci/packages build
	CGO_ENABLED=1 go test -race ./stream ./net/link ./net/relay ./net/sandbox ./world/dat ./world/land ./render/internal/asset ./app/internal/sound
	CGO_ENABLED=1 go test -race ./app/host ./app/client ./app/audit -run 'ReplayFromAnywhere/seed_0|PastFrame|TwoPlayers|WalkOverABadNetwork|ItsOwnRooms'

soak:
	@.ci/packages build headless emulator
	go test ./cmd/portalctl -run EveryProcessor -emulate-sample
	go test ./app/host -run Soak -v -timeout 0 -soak 4h
	go test ./app/internal/hunt -run AHuntFindsNothing -v -timeout 0 -hunt $(or $(HUNT),20m)
	CGO_ENABLED=1 $(if $(LINUX),$(XVFB)) go test -p 1 ./app/host ./app/journal ./render -run Nonsense -timeout 0 -runs 100

# make fuzz FUZZ=net/msg FUZZTIME=30s
fuzz:
	@.ci/fuzz '$(FUZZ)'

# The pages of the manual that are made from the code's tables.
docs:
	@.ci/packages build headless
	CGO_ENABLED=1 $(if $(LINUX),$(XVFB)) go test -run ThePageOf $$(dirname $$(grep -rl 'func TestThePageOf' --include='*_test.go' .) | sort -u) -pages

bench:
	@.ci/packages build headless
	CGO_ENABLED=1 $(if $(LINUX),$(XVFB)) go run ./cmd/internal/benchtable -only '$(ONLY)' $(if $(RUNS),-runs $(RUNS)) $(if $(WRITE),-write)

lint:
	@.ci/packages build
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "gofmt would change:"; echo "$$unformatted"; exit 1; }
	go vet -tags promises ./...
	GOOS=windows CGO_ENABLED=0 go vet ./cmd/portalctl ./app/internal/speaker # the window needs make dist-windows
	"$$(.ci/linter)" run --build-tags promises ./...

clean:
	rm -rf bin dist out
