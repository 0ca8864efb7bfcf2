"""`python -m symfold`."""

from symfold.cli.main import main

main()
