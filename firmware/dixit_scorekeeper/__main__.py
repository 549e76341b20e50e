"""`python -m dixit_scorekeeper` is the same as the command."""

from dixit_scorekeeper.cli import main

raise SystemExit(main())
