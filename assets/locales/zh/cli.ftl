file-unreadable = 无法读取 { $path }：{ $why }
file-unwritable = 无法写入 { $path }：{ $why }
file-bad = { $path }：{ $why }
file-line = 第 { $number } 行：{ $why }
line-too-long = 超过 { $limit } 字节的上限

store-newer = { $path } 由更新版本的 Tidepool 写入，未作改动。请升级 Tidepool 后再打开。
store-failed = 无法使用 { $path }：{ $why }
settings-bad =
    { $path } 有错误，未作改动。请修正或删除它。
    { $why }
settings-language = “{ $name }”不是可用的语言。请使用 system、en 或 zh
hub-failed = 无法启动后台任务：{ $why }

window-not-built = 此版本不含窗口。请以默认特性构建 Tidepool，或查看 `tidepool --help`。
window-display-refused = 无法打开 DISPLAY 或 WAYLAND_DISPLAY 指定的显示器。请确认它正在运行、你有权使用，并且已安装它的客户端库。
window-no-display = 没有可用的显示器，无法打开窗口。在终端中对局：tidepool match --blue bot:normal --red bot:easy
window-failed = 窗口无法启动：{ $why }
window-no-graphics = 未找到图形驱动。在 Debian 或 Ubuntu 上请安装 mesa-vulkan-drivers 和 libvulkan1，无需 GPU。
window-handed-over = Tidepool 已经打开，已切换到那个窗口。
window-unreachable = Tidepool 已经打开，但没有响应：{ $why }

match-not-found = 没有第 { $id } 局。
match-in-use = 第 { $id } 局正在另一个 Tidepool 中打开。
match-needs-window = 真人需要在窗口中下棋，请加上 --window。
match-heading = 第 { $id } 局：{ $blue }（蓝方）对 { $red }（红方），种子 { $seed }
match-progress = 第 { $round } 回合，已用 { $tokens } token
match-note = { $side }，第 { $round } 回合：{ $why }
match-result = { $verdict }。共 { $rounds } 回合，生命 { $blue } 比 { $red }。
match-spent = 请求：{ $requests }。被拒：{ $rejected }。被迫结束准备：{ $forfeited }。Token：{ $tokens }。
match-token-cap = 对局已消耗 { $tokens } token，下一次请求会超过上限。继续时请加上 --more-tokens N，或调高 settings.toml 中的 models.match_tokens。
match-interrupted = 已中断。
match-how-to-resume = 对局已保存。继续对局：tidepool match --resume { $id }

records-none = 还没有已结束的对局或竞速。
serve-waiting = 正在跟踪 DSH，按 Ctrl-C 停止。
serve-not-connected = DSH 中还没有插件，运行 `tidepool connect` 之后才会收到消息。
render-spread = 中位数 { $median } 毫秒，95 分位 { $p95 } 毫秒，最慢 { $worst } 毫秒
render-timing =
    { $adapter }：{ $frames } 帧，{ $whole }
    主线程：{ $main }
    渲染线程：{ $renderer }
    打开界面时主线程自身的耗时：最慢 { $opening } 毫秒
