from mlquiz.cli.main import main

main()
