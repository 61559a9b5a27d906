## Odds and luck

odds-draw = 平局 { $chance }
odds-all = 蓝方 { $blue } · 平局 { $draw } · 红方 { $red }
odds-about-battle = 用本场之外的随机数，让双方这两套阵容对战 { $battles } 场得出。
odds-about-prep = 与对手上一场的阵容对战 { $battles } 场得出，空位按备战席自动补齐。对手此时多半已经变强了。
odds-yours = 你的
odds-of-side = { $side }
odds-chance = { $whose }胜率 { $chance }
odds-by-round = { $whose }各回合胜率
odds-working = 正在计算胜率…
luck-plain = 运气 { $wins }
luck-good = 走运 { $wins }
luck-bad = 倒霉 { $wins }
luck-of-match = { $whose }运气 { $wins }：实胜 { $won } 场，预期 { $expected } 场

## The coach

coach = 教练
coach-on = 教练已开启
coach-about = 移动棋子时，实时显示对阵对手上一场阵容的胜率，并推荐站位。只要开启过，这场对局就会在战绩中标为“有教练”。
coach-no-enemy = 未见对手
coach-no-enemy-about = 教练只能看到你看到的东西。第一场战斗见过对手之后，它才能帮上忙。
coach-thinking = 思考中…
coach-content = 站位不错
coach-content-about = 对阵对手上一场的阵容，教练没有找到明显更好的站位。
coach-apply = 采纳 · { $chance }
hint-advice = 采纳推荐站位
records-coached = 有教练

## After a battle

deeds-dealt = 输出
deeds-taken = 承伤
deeds-healed = 治疗
