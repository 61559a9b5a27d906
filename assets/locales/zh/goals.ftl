agent-gate = 等你批准 · 目标的关卡
notify-gate = 目标的关卡

goal-stop-not-started = 尚未开始
goal-stop-outside = 已暂停：它是在 Tidepool 之外绑定的
goal-stop-interrupted = 已暂停：运行期间 Tidepool 或 DSH 退出了
goal-stop-paused = 已暂停
goal-stop-handed-off = 已交接。点“继续”即可在新会话中进行
goal-stop-gate = 等你决定
goal-stop-rejected = 已停止：有一个关卡被拒绝
goal-stop-finished = 所有待办都已完成
goal-stop-nothing-open = 已停止：没有可做的待办
goal-stop-rounds = 已停止：达到 { $cap } 轮上限
goal-stop-tokens = 已停止：达到 { $cap } token 上限
goal-stop-no-progress = 已停止：连续 { $cap } 轮没有进展
goal-stop-throttled = 已停止：LoopX 的配额暂时用完了
goal-stop-not-eligible = LoopX 要求停止：{ $why }
goal-stop-cancelled = 已停止：有一个回合被取消
goal-stop-turn-failed = 已停止：有一个回合出错，详情见 DSH
goal-stop-message-waits = 已停止：会话里还有消息在排队
goal-stop-own-goal = 已停止：这个会话正在运行 DSH 自己的目标

goal-no-objective = 请写下目标是什么。
goal-no-todo = 请至少写一条待办。
goal-too-long = 超过了 { $limit } 个字符的上限。
goal-too-many-todos = 新目标最多只能有 { $limit } 条待办。
goal-gate-has-command = 回答这个关卡会执行它附带的命令。请让智能体换成一个不带命令的关卡。

loopx-not-set-up = 还没有安装 LoopX。
loopx-gone = { $path } 已不存在，请重新安装 LoopX。
loopx-no-project = 项目文件夹 { $path } 已不存在。
loopx-failed = LoopX 出错：{ $why }
loopx-cannot-run = 无法运行 { $program }：{ $why }
loopx-timeout = LoopX 或其安装程序在 { $seconds } 秒内没有响应。
loopx-install-failed = LoopX 安装失败，请检查网络和 pip 的设置。{ $why }
loopx-python-missing = 没有找到 Python，请安装 Python { $least } 或更高版本。
loopx-python-old = Python { $found } 版本太旧，请安装 { $least } 或更高版本。
loopx-python-venv = Python 缺少 venv 模块。在 Debian 或 Ubuntu 上请安装 python3-venv。
loopx-node-missing = 没有找到 Node.js，请安装 Node.js { $least } 或更高版本。
loopx-node-old = Node.js { $found } 版本太旧，请安装 { $least } 或更高版本。
loopx-sandbox-missing = 没有找到 bubblewrap。请先安装，让 LoopX 像智能体一样在沙箱里运行。
loopx-sandbox-broken = 沙箱无法启动（{ $why }）。如果不使用沙箱，请在 settings.toml 中设置 goals.sandbox = false。
loopx-no-windows = 目标功能需要 Linux 或 macOS。
loopx-step-environment = 创建 Python 环境
loopx-step-download = 下载 LoopX { $version }
loopx-step-skills = 为 DSH 安装技能
loopx-step-trial = 试运行

goal-round-running = 有一轮正在进行。请先暂停目标，等这一轮结束。
goal-other-project = 目标只能交给同一文件夹里的会话。
goal-session-taken = 那个会话已经有目标了。
goal-no-session = DSH 里已经没有那个会话了。
goal-gate-changed = 这个关卡已被修改或回答，请再看一下。
