# Maven itself has to run on JDK 25, so every target goes through distribution/tools/with-jdk.
WITH_JDK := distribution/tools/with-jdk
MVN := $(WITH_JDK) mvn --batch-mode --no-transfer-progress
KCP := distribution/target/kcp/bin/kcp
BENCH = $(WITH_JDK) java --enable-native-access=ALL-UNNAMED \
	--class-path "distribution/target/test-classes:$$(cat distribution/target/test-libraries.txt)"
MODULES := $(CURDIR)/.cache/client/node_modules
SUITES := hooks fold client start filter capture sync memory=1000 memory=10000 dashboard scale=200 meaning=100000 team=500000
PRETTIER := "$(MODULES)/.bin/prettier" --log-level warn --print-width 120 'plugins/dashboard/src/main/resources/site/*.{html,css,js}' \
	'plugins/claude-code/src/main/resources/mod/*.ts' distribution/src/test/tools/browse-dashboard.cjs

.PHONY: build install dist test test-e2e bench record-api lint format lint-js format-js clean
.NOTPARALLEL:

build:
	@echo "Building kcp; the first time takes a few minutes."
	@$(MVN) --quiet package -Dmaven.test.skip

install: build
	@$(KCP) install

dist: build
	@$(WITH_JDK) distribution/archive distribution/target

# Modules that do not depend on each other are built and tested side by side.
test:
	$(MVN) --threads 1C verify

# Needs python3, unshare, zsh, tmux, bubblewrap, socat, npm, Chromium, and micromamba or a PostgreSQL with pgvector.
test-e2e:
	@distribution/tools/install-client .cache/client
	CLAUDE_BIN="$(MODULES)/.bin/claude" OLDER_CLAUDE_BIN="$(MODULES)/../older/node_modules/.bin/claude" NODE_PATH="$(MODULES)" \
		CODEX_BIN="$(MODULES)/.bin/codex" GEMINI_BIN="$(MODULES)/.bin/gemini" \
		distribution/tools/with-postgres $(MVN) verify -Dlauncher.groups=e2e -Dlauncher.forks=1 -Dtest=none -Dsurefire.failIfNoSpecifiedTests=false

# The suite "client" also times the kcp whose launcher OTHER_KCP names, if that is set.
# Needs Linux, python3, npm, micromamba, g++, 8 GB of disk and 40 minutes. For a quick look: make bench SUITES='start memory=1000'
bench:
	@distribution/tools/install-context-mode .cache/context-mode
	@distribution/tools/install-client .cache/client
	@$(MVN) --quiet package -DskipTests
	@CONTEXT_MODE="$(CURDIR)/.cache/context-mode" CLAUDE_BIN="$(MODULES)/.bin/claude" \
		distribution/tools/with-postgres $(BENCH) dev.kcp.bench.Benchmarks $(SUITES)

# Renews the recorded signatures of the API and the testkit. It refuses a change that would break a plugin, unless FORCE=1.
record-api:
	@$(MVN) --quiet package -DskipTests
	@$(BENCH) dev.kcp.architecture.ApiRecord $(if $(filter 1,$(FORCE)),--force)

lint:
	$(MVN) --activate-profiles lint spotless:check test-compile

format:
	@$(MVN) --quiet spotless:apply

# The same for the mod, and for the dashboard's pages, whose scripts are typed with JSDoc. Both need npm, and the first
# check needs Linux, python3 and unshare to get the client's types.
lint-js:
	@distribution/tools/install-client .cache/client
	@distribution/tools/unpack-mod-types .cache/client
	"$(MODULES)/.bin/tsc" --project plugins/claude-code
	"$(MODULES)/.bin/tsc" --project plugins/dashboard
	@$(PRETTIER) --check

format-js:
	@distribution/tools/install-client .cache/client
	@$(PRETTIER) --write

clean:
	@$(MVN) --quiet clean
