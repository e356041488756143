from linkspider.cli import main

main()
