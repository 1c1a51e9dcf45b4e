from ordersql.cli.main import main

main()
