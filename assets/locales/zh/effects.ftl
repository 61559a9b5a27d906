settings-music = 音乐
settings-music-about = 0 为关闭；切到其他窗口时继续播放
settings-mute = 静音
settings-mute-about = 同时关闭音效和音乐，保留各自的音量
sound-muted = 已静音
sound-unmuted = 已取消静音
blow-missed = 闪避
gallery-death = 阵亡
