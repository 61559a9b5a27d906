rig-bad-dates = "{ $text }" is not a season. Write it as 12-20..01-02, or as lunar 08-13..08-17.
