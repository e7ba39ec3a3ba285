"""What every service needs: settings, the router connection, the store, validation, metrics."""
