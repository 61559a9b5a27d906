app-name = Tidepool
tab-home = 主页
tab-arena = 竞技场
tab-race = 竞速
tab-records = 战绩
tab-settings = 设置

close = 关闭
cancel = 取消
done = 完成
on = 开
off = 关
tokens = { $count } token
seconds = { $count } 秒
list-separator = ，

hint-move = 移动
hint-choose = 确定
hint-tabs = 切换页面

## The agent's status

agent-not-connected = 未连接 DSH
agent-no-dsh = DSH 未运行
agent-idle = 智能体空闲
agent-thinking = 智能体思考中
agent-working = 智能体工作中 · { $tool }
agent-approval = 等你批准 · { $tool }
agent-question = 有问题等你回答
agent-completed = 任务完成
agent-cancelled = 任务已取消
agent-failed = 任务失败
agent-lost = DSH 断开，任务中断
agent-others = 另有 { $count } 个任务

## Home

home-tagline = 智能体干活时，来一局深海自走棋。购买海洋生物，三个合一，看它们开战。
home-play = 与电脑对战
home-continue = 继续 · 第 { $round } 回合
home-set-up = 选择对手，或观看模型对战
home-minigames = 小游戏：与智能体竞速，或练习
home-linked = 顶栏会显示智能体的状态，DSH 的模型也可以上场。
home-start-dsh = 插件已就位。启动 DSH，Tidepool 会自动找到它。

link-connect = 连接 DSH
link-disconnect = 断开连接
link-check = 检查连接
link-installed = Tidepool 插件已加入 DSH。它只在本机转发智能体状态和模型调用，API 密钥不会离开 DSH。
link-not-installed = 可选：给 DeepSeek Harness 添加一个小插件，即可在这里看到智能体的状态，并让模型下棋。只有你开始一场有模型的对局，才会消耗 token。

## Records

records-matches = 对局
records-races = 竞速
records-no-matches = 还没有对局。去竞技场下一局，就会记在这里。
records-loading = 正在打开战绩簿…
records-totals = 已完成 { $finished } 局 · 你参加 { $played } 局，胜 { $won } 局
records-detail = #{ $id } · { $when } · { $rounds } 回合
records-hp = 生命 { $hp }
records-discard = 丢弃
records-discard-ask = 丢弃第 { $id } 局？
records-discard-text = 它的回合记录和推理过程将被永久删除。

## Settings

settings-fault = 无法读取或保存设置
settings-general = 通用
settings-models = 对局中的模型
settings-dsh = DeepSeek Harness
settings-language-name = 语言
settings-language-about = 用于窗口和命令行
settings-language-system = 跟随系统
settings-no-chinese-font = 显示中文需要 Noto Sans CJK 等字体
settings-volume = 音效
settings-volume-about = 切到其他窗口时静音
settings-spending = 模型与目标
settings-display = 显示
settings-scale = 界面大小
settings-scale-about = 百分比
settings-scale-cramped = 请放大窗口，才能显示这个大小
settings-fullscreen = 全屏
settings-fullscreen-about = 铺满窗口所在的屏幕
settings-symbols = 色觉辅助
settings-symbols-about = 在棋盘上用到颜色的地方加上符号
settings-motion = 减少动效
settings-motion-about = 关闭闪光、挤压和环境动画
settings-timeout = 单次超时
settings-timeout-about = 等待一次回复的秒数
settings-output = 输出 token
settings-output-about = 每次回复的上限，不超过模型的上下文
settings-attempts = 尝试次数
settings-attempts-about = 同一批操作失败几次后询问你
settings-cap = Token 上限
settings-cap-about = 双方合计达到此数时暂停对局
