controls-title = 按键
controls-about = 选中一个按键，再按下想用的新键。如果同一场合已有操作在用它，两者会互换。左摇杆始终用于移动，右摇杆用于滚动。
controls-keyboard = 键盘
controls-gamepad = 手柄
controls-none = 无
controls-reset = 还原
controls-reset-all = 全部还原
controls-reset-ask = 还原全部按键？
controls-reset-text = 键盘和手柄的所有按键都会恢复为默认设置。
controls-press-key = 请按下键盘按键，用于
controls-press-key-out = 按 Esc 或任意手柄按键可取消。
controls-press-button = 请按下手柄按键，用于
controls-press-button-out = 稍等片刻或按键盘上的任意键即可取消。
controls-swapped = 该按键原已被占用，因此{ $changes }。
controls-now = “{ $control }”改为 { $names }
controls-now-none = “{ $control }”暂无按键
controls-needed = 未作更改：这会让“{ $control }”没有按键可用。请先为它换一个键。

pad-plugged = 手柄已连接：{ $name }
pad-unplugged = 手柄已断开。请重新连接，或改用键盘、鼠标继续。

hint-scroll = 滚动
hint-stop-typing = 结束输入
hint-click = 点击
hint-copy = 复制
hint-copied = 已复制
hint-pet-menu = 宠物菜单
pet-poke = 戳一下
pet-toss = 抛起来

controls-file-device = [controls] 中没有“{ $name }”这种设备；请用 keyboard 或 gamepad
controls-file-control = 没有名为“{ $name }”的操作；可用的有 { $known }
controls-file-key = 为 { $control } 指定的“{ $name }”不是可绑定的按键；请用字母、数字、F1 到 F12，或 Space、PageUp、Numpad1 这样的名称
controls-file-button = 为 { $control } 指定的“{ $name }”不是手柄按键；可用的有 { $known }
controls-file-clash = { $field } 与 { $other } 在同一场合都用了 { $name }；请为其中一个换键
controls-file-empty = { $field } 不能为空，菜单和游戏都要用到它

controls-in-everywhere = 通用
controls-in-prep = 自走棋：备战
controls-in-battle = 自走棋：战斗
controls-in-replay = 回放
controls-in-puzzles = 益智游戏
controls-in-blocks = { game-blocks }
controls-in-digits = 商店与数独

control-up = 上
control-down = 下
control-left = 左
control-right = 右
control-next = 下一个按钮或输入框
control-confirm = 确定
control-back = 返回
control-previous-tab = 上一个页面
control-next-tab = 下一个页面
control-scroll-up = 向上滚动
control-scroll-down = 向下滚动
control-pause = 暂停
control-help = 帮助
control-mute = 静音
control-fullscreen = 全屏
control-sell = 出售
control-refresh = 刷新商店
control-level-up = 升级
control-fight = 开战
control-coach = 开关教练
control-advice = 采纳教练的建议
control-speed = 切换速度
control-skip = 跳过战斗
control-previous-round = 上一回合
control-next-round = 下一回合
control-mark = 插旗、笔记、滑动整行
control-erase = 擦除
control-undo = 撤销
control-hint = 提示
control-turn-right = 旋转
control-turn-left = 反向旋转
control-drop = 落下
control-hold = 暂存
control-digit = 卡牌或数字 { $digit }

help-controls = 按键
    选中一个按键，再按下想用的新键。蓝色是你改过的，金色是因此被换掉的。
    移动、确定、返回、暂停和帮助始终各有一个键盘按键和手柄按键，你随时能回到这里还原。
