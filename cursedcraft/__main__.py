from cursedcraft.cli import main

main()
