tab-desk = 工作台
desk-sessions = 会话
desk-new = + 新建
desk-options = 选项
desk-no-sessions = 还没有会话。在这里或 DSH 中开始的会话都会列出。
desk-untitled = 未命名会话
desk-idle = 空闲
desk-working = 工作中
desk-needs-you = 等你处理
desk-reviewing = 审查中
desk-goal = 目标
desk-add-goal = + 目标

desk-unlinked = 在这里指挥你的智能体
desk-unlinked-about = 把 Tidepool 连接到 DSH，不用离开游戏就能发送提示词、阅读回答并进行审查。
desk-no-dsh = 正在等待 DSH
desk-no-dsh-about = 照常启动 DSH，它的会话就会出现在这里。
desk-asking = 正在向 DSH 获取会话…
desk-asking-about = 无界面模式的 DSH 没有可操作的会话。如果一直这样，请在“设置”中检查连接。
desk-fault = 无法列出会话
desk-retry = 重试
desk-reading = 正在读取会话…
desk-unreadable = 无法读取此会话
desk-blank = 还没有任何对话
desk-blank-about = 在下方输入提示词，或输入 /task-mode 等命令。

desk-new-session = 新建会话
desk-folder = 文件夹
desk-folder-hint = 项目的完整路径，例如 ~/code/reef
desk-preset = 预设
desk-mode = 任务模式
desk-about-standard = 通用智能体，带有文件、搜索、终端和网页工具。
desk-about-ptc = 智能体通过编写程序来调用工具，适合批量任务。
desk-about-minimal = 几乎只有一个终端。
desk-about-cordis = 用于查看和扩展 DSH 自身。
desk-about-auto = 由快速模型阅读第一条消息，从四种预设中选出一种。
desk-about-own = 你自己的预设。

desk-first-hint = 输入第一条消息，按 Enter 开始会话。
desk-prompt-hint = 输入提示词或 /命令。Enter 发送，Shift+Enter 换行。
desk-start = 开始
desk-send = 发送
desk-sending = 发送中…
desk-stop = 停止
desk-as-prompt = 作为提示词发送

desk-hint-earlier = 更早的内容
desk-turn = 第 { $turn } 轮
desk-round = 目标续跑
desk-calls = { $count } 次工具调用
desk-queued = 排队中
desk-stopped = 已停止
desk-failed = 失败（{ $reason }），详情见 DSH。
desk-unfinished = 没有记录到结束
desk-answer-in-dsh = 正在等你到 DSH 中答复
desk-guidance = 已发送的引导
desk-guidance-title = 第 { $turn } 轮的引导
desk-guidance-about = 以下是 DSH 日志中实际发给模型的原文。
desk-review = 审查
desk-send-findings = 把意见发回去
desk-findings-sent = ✓ 已发回

desk-settings = 工作台选项
desk-autostart = 窗口关闭后继续工作
desk-autostart-about = 需要审查或 Auto 时，由 DSH 在后台启动 Tidepool
desk-wait = DSH 的等待时间（秒）
desk-wait-about = Tidepool 超过这段时间没有响应，DSH 就自行继续
desk-auto = Auto
desk-classifier = 分类模型
desk-classifier-about = 负责阅读第一条消息的模型
desk-classifier-automatic = 会话提供方的 flash 模型
desk-classifier-flash = { $provider } 的 flash 模型
desk-temperature = 温度
desk-temperature-about = 取 0 时选择最稳定
desk-tokens = 输出 token 上限
desk-tokens-about = 用于分类模型的回答
desk-timeout = 时限（秒）
desk-route-timeout-about = 超时后使用回退预设
desk-fallback = 回退预设
desk-fallback-about = 任何失败都会用它，Tidepool 没有运行时也一样
desk-review-timeout-about = 超时后，该次审查记为不可用
desk-tools = 审查者可用的工具。它无法用其中任何一个写入。

demo-title-tides = 修复午夜的潮汐表
demo-title-photos = 批量重命名潜水照片
demo-title-cache = 设计泊位缓存
demo-title-plugin = 水深图插件
demo-title-disk = 清理磁盘空间
demo-prompt = 潮汐表一过午夜就崩溃。找出原因并修好它。
demo-reason = 单个项目里的普通缺陷修复。
demo-answer = 崩溃源于 `window_start` 中的**下溢**：00:40 之前，延迟量大于当天已过去的时间。
demo-table =
    | 时间 | 修复前 | 修复后 |
    |---|---|---|
    | 00:10 | 崩溃 | 3.2 米，涨潮 |
    | 12:00 | 1.1 米 | 1.1 米 |
demo-review =
    崩溃已消除，但有一处结论缺少依据。

    ### 发现的问题

    1. **丢掉了前一天的潮位**。截断为 0 会漏掉 23:20 之后的读数，第一行可能出错。
    2. **没有覆盖午夜的测试**。`tests/table.rs` 只测了正午。

    > 把延迟量进位到前一天，并补一个 00:10 的用例。
