settings-music = Music
settings-music-about = Off at 0. Plays on while you work beside it
settings-mute = Mute
settings-mute-about = Silences both, and keeps their volumes
sound-muted = Sound off
sound-unmuted = Sound on
blow-missed = Miss
gallery-death = Defeated
