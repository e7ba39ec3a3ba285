# Each target does its own set-up. It needs Python 3.11+, Node 20.19+ or 22.12+, and make.

PYTHON ?= python3
BIN := .venv/bin
WEB := services/hexzones_router/static/index.html
WEB_SOURCES := $(shell find web -type f -not -path '*/node_modules/*')
NODE_PROJECTS := $(patsubst %/package-lock.json,%,$(wildcard */package-lock.json */*/package-lock.json))
NODE_FOR_TESTS := $(addsuffix /node_modules/.installed,$(filter-out bench/%,$(NODE_PROJECTS)))

.PHONY: spiel up secrets bench scale marking swiss chaos shards run test lint protocol web browser firefox perft strength clean

run: .venv/.installed $(WEB)
	@$(BIN)/hexzones serve $(ARGS)

# The tests start hundreds of Python processes, which would each compile the sources again.
test: export PYTHONDONTWRITEBYTECODE =
test: .venv/.installed $(WEB) $(NODE_FOR_TESTS) browser
	cd web && npm test
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/.installed web/node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m codegen --check
	cd web && npm run lint

web: $(WEB)

# The JSON Schema, the TypeScript types and the overloads, from hexzones.protocol.
protocol: .venv/.installed web/node_modules/.installed
	$(BIN)/python -m codegen

# This one needs Docker instead of Python and Node.
up: secrets
	docker compose up --build --detach --wait $(ARGS)

# Adds to .env the secrets that it lacks.
secrets:
	@umask 077; touch .env; chmod 600 .env; [ -z "$$(tail -c 1 .env)" ] || echo >> .env
	@for name in HEXZONES_SECRET HEXZONES_METRICS_TOKEN MONGO_PASSWORD; do \
		grep -q "^$$name=." .env \
			|| echo "$$name=$$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')" >> .env; \
	done

chaos: .venv/.installed
	$(BIN)/python -W ignore:::pymongo.ocsp_support -m bench.chaos $(ARGS)

bench: .venv/.installed bench/peers/node_modules/.installed
	$(BIN)/python -W ignore:::pymongo.ocsp_support -m bench.compare $(ARGS)

scale: .venv/.installed
	$(BIN)/python -W ignore:::pymongo.ocsp_support -m bench.scale $(ARGS)

marking: .venv/.installed
	$(BIN)/python -m bench.marking $(ARGS)

spiel: .venv/.installed
	$(BIN)/python -m bench.spiel $(ARGS)

swiss: .venv/.installed
	$(BIN)/python -W ignore:::pymongo.ocsp_support -m bench.league --format swiss --bots 120 --rounds 7 $(ARGS)

shards: .venv/.installed
	$(BIN)/pytest -q tests/operations/shards.py
	$(MAKE) chaos ARGS="--layout sharded --faults 6"

firefox: .venv/.installed $(WEB)
	$(BIN)/pytest -qs tests/browser/firefox.py

strength: .venv/.installed
	$(BIN)/python bench/strength.py $(ARGS)

perft: .venv/.installed
	$(BIN)/python bench/perft.py

# A Chromium on PATH, else the system's package where we may install one, else Playwright's own.
# The headless shell opens a tab in about half the processor time.
browser: .venv/.installed
	@[ -n "$$HEXZONES_TEST_BROWSER" ] \
		|| command -v chromium-headless-shell \
		|| command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq \
			&& DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
				chromium-headless-shell fonts-dejavu-core >/dev/null; } \
		|| $(BIN)/playwright install chromium

clean:
	rm -rf .venv $(addsuffix /node_modules,$(NODE_PROJECTS)) $(dir $(WEB))

.venv/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Hexzones needs Python 3.11 or newer.")'
	@command -v "$${CC:-cc}" >/dev/null || $(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info < (3, 14) else "On Python 3.14 or newer, Hexzones needs a C compiler.")'
	[ -x $(BIN)/uv ] || { $(PYTHON) -m venv .venv && $(BIN)/pip install -qq uv; }
	$(BIN)/uv pip install -q -p .venv --compile-bytecode -c constraints.txt -e '.[chess,dev]'
	@touch $@

%/node_modules/.installed: %/package-lock.json
	@command -v npm >/dev/null || { echo "Hexzones needs Node 20.19+ or 22.12+, with npm." >&2; exit 1; }
	@node web/check-node.cjs
	cd $* && npm ci --no-audit --no-fund --loglevel=error
	@touch $@

$(WEB): web/node_modules/.installed $(WEB_SOURCES)
	cd web && npm run --silent build
