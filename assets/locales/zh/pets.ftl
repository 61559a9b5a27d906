tab-pets = 宠物
pet-loading = 正在叫醒宠物……
pet-handed-over = 程序已在运行，已请它把宠物放到桌面上。
pet-gone-in = 宠物已回到主窗口里
pet-add = + 添加
pet-remove = 移除这只宠物
pet-remove-question = 移除{ $name }？
pet-remove-consequence = 它的聊天记录和记忆会一并清除。
pet-is-out = { $name }正在桌面上。
pet-is-hidden = { $name }已隐藏。
pet-call = 在这里显示
pet-all-hidden = 所有宠物都已隐藏，所以打开了窗口。请在“这一只”里给它安排住处。

pet-page-clips = 动作
pet-page-chat = 聊天
pet-page-memory = 记忆
pet-page-purse = 余额
pet-page-profile = 这一只
pet-page-shared = 所有宠物

## The menu

pet-murmur = 说句话
pet-go-home = 回到原位
pet-do-not-disturb = 请勿打扰
pet-menu-clips = 播放动作 →
pet-menu-window = 打开主窗口
pet-menu-dsh = 打开 DSH
pet-no-dsh-page = 没有正在运行且带网页的 DSH。可以这样启动：dsh --profile web
pet-no-browser = 无法在浏览器中打开 { $address }：{ $why }
pet-menu-hide = 隐藏
pet-menu-quit = 退出
pet-menu-back = ← 返回
pet-menu-more = 更多 →

pet-shelf-idle = 休息
pet-shelf-moving = 走动
pet-shelf-touch = 互动
pet-shelf-work = 工作
pet-shelf-mood = 说话与胜负
pet-shelf-other = 其他

## Bubbles. Each line of a list is one thing that it may say.

pet-caught = 接住啦！速度 { $speed }
pet-offer = 和智能体比一局{ $game }（{ $level }）？
pet-no-answer = 没有得到回答
pet-broken-clip = 这个动作无法播放
pet-lines-thinking =
    让我想一想……
    这题得潜深一点……
    唔，我琢磨琢磨……
pet-lines-working =
    挥鳍开工！
    正在埋头苦干……
    忙着呢，忙着呢。
pet-lines-result =
    看看带回了什么……
    收网，瞧瞧捞到了啥。
    正在核对结果……
pet-lines-waiting =
    DSH 在等你！
    轮到你了，DSH 等着呢。
    喂喂，没有你 DSH 走不动啦。
pet-lines-success =
    全部搞定！
    做完了，快来看看！
    一路顺风，靠岸啦。
pet-lines-error =
    任务搁浅了，去 DSH 看看吧。
    DSH 那边出了点问题。
    糟糕，这次没成功。

## Settings

pet-name = 名字
pet-name-about = 你怎么叫它
pet-species = 物种
pet-species-missing = 找不到物种“{ $id }”，暂由小鲸鱼代班。
pet-adopt = 采用宠物包自带的名字、大小和位置
pet-place = 住在哪里
pet-place-home = 窗口
pet-place-desktop = 桌面
pet-place-both = 两处都在
pet-place-hidden = 隐藏
pet-place-about = 桌面上有宠物时，关闭本窗口后程序仍会运行。右键点击宠物可打开菜单。
pet-size = 大小
pet-size-about = 身体宽度（点）
pet-corner = 原位所在的角
pet-corner-about = 在桌面上
pet-margin-x = 离侧边
pet-margin-y = 离顶边或底边
pet-in-points = 单位：点
pet-in-seconds = 单位：秒
pet-in-percent = 百分比
pet-in-money = 以账户的币种计
pet-work = 工作状态
pet-work-about = 显示智能体正在做什么
pet-balance-about = 定时播报
pet-murmurs = 自言自语
pet-murmurs-about = 定时进行，会消耗 token
pet-persona = 人设
pet-persona-about = 它在聊天里是谁，比如“坏脾气的灯塔看守人”。留空则用物种自带的人设。
pet-sleep = 多久后入睡
pet-sleep-about = 安静的秒数，0 表示不睡
pet-talking = 说话
pet-model = 模型
pet-model-about = 用于聊天和自言自语
pet-model-default = DSH 的默认模型
pet-stickers = 表情包
pet-stickers-about = 每次聊天会多用一些 token
pet-rounds = 记住的轮数
pet-rounds-about = 随每条消息一起发送
pet-murmur-gap = 自言自语的间隔
pet-murmur-cap = 每天自言自语次数
pet-murmur-cap-about = 所有宠物合计的上限
pet-balance-gap = 查询间隔
pet-full = 钱包满额
pet-low = 低于此数时提醒
pet-low-about = 0 表示不提醒
pet-throwing = 抛掷
pet-gravity = 重力
pet-gravity-about = 点每二次方秒
pet-bounce = 弹性
pet-friction = 地面摩擦
pet-power = 抛掷力度
pet-ceiling = 天花板
pet-ceiling-about = 撞到顶边会弹回
pet-bump = 碰撞
pet-bump-about = 宠物之间会互相弹开
pet-packs = 宠物包
pet-packs-about = 把宠物包放进 DSH 主目录下的 tidepool/pets 文件夹，它会立刻出现在物种列表里。dsh-pet 和 Codex 的宠物包会在原处被找到。
