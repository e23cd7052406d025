from renonce.adapters.cli.main import main

main()
