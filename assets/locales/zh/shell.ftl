app-name = Tidepool
