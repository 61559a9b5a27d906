home-learn = 新手教学 · 只需三回合
home-codex = 生物图鉴
guide-again = 教学对局
guide-skip = 跳过教学
guide-skipped = 对局照常继续。想重看教学或连接 DSH，去主页就行。
guide-match-kept = 之前的对局已保存，可以在“战绩”里接着下。

## What to do

guide-do-buy-mouse = 点击{ $name }，把它买下
guide-do-buy = 购买{ $name }：移到它的卡片上，按 { $key }
guide-do-buy-digit = 购买{ $name }：按 { $key }
guide-do-drag = 把{ $name }拖到标出的格子
guide-do-drop = 把{ $name }放到标出的格子
guide-do-pick-up = 把白框移到{ $name }上，按 { $key } 拿起
guide-do-put-down = 带它到标出的格子，按 { $key } 放下
guide-do-let-go = 先把手里的放下，或按 { $key } 取消
guide-do-sell-mouse = 出售{ $name }：把它拖到商店上
guide-do-sell = 出售{ $name }：移到它上面，按 { $key }
guide-do-button = 按下“{ $button }”
guide-do-key = { $button }：按 { $key }
guide-do-watch-mouse = 看它们打吧，也可以加速或跳过
guide-do-watch = 看它们打吧。按 { $speed } 加速，按 { $skip } 直接看结果
guide-refresh-button = 刷新

## Why

guide-buy = 欢迎来到深海！你来组队，它们替你战斗。你有 { $gold } 金币，卡片右上角是价格。
guide-place = 只有站上你这半边棋盘的生物才会参战。耐打的靠近中线站前排，远程的躲在后面。
guide-fill = { $level } 级可以上场 { $level } 个生物，现在场上有 { $fielded } 个。别让位置空着。
guide-fight = 队伍成形了！这里没有倒计时，你准备好了再开打。
guide-merge = 三个相同的生物会合成一个 ★★，实力大增。商店里正好有你缺的。
guide-traits = 上场两种同种族或同职业的生物，就能激活羁绊，获得加成。激活的羁绊会在棋盘上方亮成金色。
guide-income = 剩下的金币先存着。每回合有 { $income } 金币收入，每存 { $per } 金币再多 1 金币利息，最多 { $most }。
guide-sell = 出售会全额退款，所以尽管买来试。
guide-refresh = 商店每回合都会换新。花 { $gold } 金币，现在就能换一批。
guide-level-up = { $gold } 金币可以买 { $exp } 经验。每升一级就能多上场一个，商店里也会出现更稀有的生物。
guide-goal = 输掉战斗要扣生命，对方活下来的越多，扣得越多。对手还剩 { $hp } 点，打到 0 你就赢了。
guide-merge-later = 之后留意商店里重复的生物：三个相同的会合成一个 ★★，实力大增。
guide-traits-later = 之后留意同种族或同职业的生物：上场两种，就能激活羁绊加成。
guide-fight-on = 这回合就到这里。下回合会有新的金币和商店。
guide-watch = 战斗是自动进行的。攻击会积攒绿色的法力条，攒满就释放技能。
guide-watch-again = 战斗结束后，大家都会满血归位。指向任意生物，可以查看它的属性和技能。

## The end

guide-done = 你已经出师了！
guide-done-text = 接下来就看你的了。
guide-farewell = 接下来就看你的了，任何界面按 { $key } 都有帮助。Tidepool 单独就能玩；连上 DeepSeek Harness（DSH）之后，还可以：
guide-dsh-status = 随时掌握智能体的动向
guide-dsh-status-text = 任务完成或需要你时，顶栏和宠物都会提醒。
guide-dsh-race = 和它比速度
guide-dsh-race-text = 遇到大任务就来一局小游戏，比它先完成就算赢。
guide-dsh-models = 和模型下棋
guide-dsh-models-text = 亲自挑战模型，或看两个模型对战，读它们的推理。
guide-play-on = 继续对局

## The codex. A section of the rules is a title, and then a paragraph on each line.

codex = 图鉴
codex-units = 生物
codex-traits = 羁绊
codex-rules = 规则
codex-all = 全部
codex-none = 没有同时符合的生物。再按一次亮着的筛选项即可取消。
codex-race = 种族
codex-class = 职业
codex-traits-about = 羁绊按场上不同生物的种数计算，只有达到的最高一档生效。
codex-level = 等级
codex-exp = 升级经验
codex-winning =
    胜负
    双方各有 { $hp } 点生命。输掉战斗的一方要扣生命：从第一回合的 { $first } 点逐渐增加到最后的 { $last } 点，对方每存活一个单位再扣 { $each } 点。
    一方生命归零，或打完第 { $rounds } 回合，对局结束，生命高者获胜。
codex-gold =
    金币
    开局有 { $start } 金币。每回合收入 { $income }，每持有 { $per } 金币另得 1 利息，最多 { $most }。连胜最多再加 { $wins }，连败最多再加 { $losses }。
    刷新商店花 { $refresh } 金币，每回合最多 { $refreshes } 次。出售生物全额退款。
codex-stars =
    星级
    三个相同的生物合成 ★★，生命和攻击变为 { $two }%；三个 ★★ 合成 ★★★，变为 { $three }%。技能也会变强。
    备战席可放 { $bench } 个，它们参与合成，但不计入羁绊。
codex-battle =
    战斗
    每次攻击获得 { $attack } 法力，每次被击中获得 { $hit }，攒满即释放技能。
    护甲减免普通攻击，技能抗性减免技能伤害。暴击造成 { $critical }% 伤害。
    { $seconds } 秒后进入加时：治疗无效，所有单位持续掉血，战斗必定结束。
codex-levels =
    等级与商店概率
    等级就是可以上场的生物数量。每回合获得 { $free } 经验，也可以花 { $gold } 金币买 { $exp } 经验。
