# Maven itself has to run on JDK 25, so every target goes through tools/with-jdk.
WITH_JDK := tools/with-jdk
MVN := $(WITH_JDK) mvn --batch-mode --no-transfer-progress
KCP := distribution/target/kcp/bin/kcp
BENCH = $(WITH_JDK) java --enable-native-access=ALL-UNNAMED \
	--class-path "distribution/target/test-classes:$$(cat distribution/target/test-libraries.txt)"
FILTER := plugins/output-filter/target
MODULES := $(CURDIR)/.cache/client/node_modules
PRETTIER := "$(MODULES)/.bin/prettier" --log-level warn --print-width 120 'plugins/dashboard/src/main/resources/site/*.{html,css,js}' distribution/src/test/tools/browse-dashboard.cjs
SESSIONS := 1000 10000
PASSAGES := 100000
SHARED := 500000

.PHONY: build install dist test test-e2e bench record-api lint format lint-pages format-pages clean
.NOTPARALLEL:

build:
	@echo "Building kcp; the first time takes a few minutes."
	@$(MVN) --quiet package -Dmaven.test.skip

install: build
	@$(KCP) install
	@echo; echo "Reading your past sessions. If you stop this, it goes on in the background."
	@"$${KCP_HOME:-$$HOME/.kcp}/bin/kcp" scan

dist: build
	@$(WITH_JDK) distribution/archive distribution/target

test:
	$(MVN) verify

# Needs python3, unshare, zsh, npm, Chromium, and micromamba or a PostgreSQL with pgvector.
test-e2e:
	@tools/install-client .cache/client
	CLAUDE_BIN="$(MODULES)/.bin/claude" NODE_PATH="$(MODULES)" \
		tools/with-postgres $(MVN) verify -Dlauncher.groups=e2e -Dtest=none -Dsurefire.failIfNoSpecifiedTests=false

# Needs python3, PostgreSQL as above, and 8 GB of disk. For a quick look: make bench SESSIONS=1000 PASSAGES=10000 SHARED=20000
bench:
	@$(MVN) --quiet package -DskipTests
	@$(BENCH) dev.kcp.bench.Bench
	@$(BENCH) dev.kcp.bench.SyncBench
	@$(WITH_JDK) java -XX:+UseSerialGC -Xmx192m -Xmn20m \
		--class-path '$(FILTER)/classes:$(FILTER)/classes/lib/*:$(FILTER)/test-classes:plugins/testkit/target/classes:platform-api/target/classes' \
		dev.kcp.plugins.outputfilter.FilterBench
	@$(BENCH) dev.kcp.bench.CaptureBench
	@$(BENCH) dev.kcp.bench.MeaningBench $(PASSAGES)
	@$(BENCH) dev.kcp.bench.MemoryBench $(SESSIONS)
	@tools/with-postgres $(BENCH) dev.kcp.bench.TeamBench $(SHARED)

# Renews the recorded signatures of the API and the testkit. It refuses a change that would break a plugin, unless FORCE=1.
record-api:
	@$(MVN) --quiet package -DskipTests
	@$(BENCH) dev.kcp.architecture.ApiRecord $(if $(filter 1,$(FORCE)),--force)

lint:
	$(MVN) --activate-profiles lint spotless:check test-compile

format:
	@$(MVN) --quiet spotless:apply

# The same for the dashboard's pages, whose scripts are typed with JSDoc. Both need npm.
lint-pages:
	@tools/install-client .cache/client
	"$(MODULES)/.bin/tsc" --project plugins/dashboard
	@$(PRETTIER) --check

format-pages:
	@tools/install-client .cache/client
	@$(PRETTIER) --write

clean:
	@$(MVN) --quiet clean
