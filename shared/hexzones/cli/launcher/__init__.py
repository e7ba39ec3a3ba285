"""What `hexzones serve` does: prepares the machine, starts each process, and watches over them."""
