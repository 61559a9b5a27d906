steer-no-dsh = DSH is not running, or Tidepool is not connected to it.
steer-silent = DSH does not answer.
steer-refused = DSH refused: { $reason }
doctor-name-taken = Another plugin owns the name `{ $name }`, so Tidepool's is off. The rest works.
doctor-free-name = Turn that plugin off and restart DSH, if you want Tidepool's.
