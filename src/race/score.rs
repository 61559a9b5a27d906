//! Guesses from a prompt's text alone how long the agent will be busy. `docs/prompt-score.md` has its accuracy.

/// A huge prompt is mostly pasted material, with the request before or after it. Only this much of each end is read.
const END_BYTES: usize = 4096;

/// Comma-separated terms. English ones match whole words in any regular inflection, Chinese ones match anywhere.
struct Terms {
    english: &'static str,
    chinese: &'static str,
}

/// Verbs that nearly always mean a big job.
const HEAVY_VERBS: Terms = Terms {
    english: "implement,refactor,migrate,rewrite,rebuild,redesign,restructure,overhaul,develop,integrate,port,optimize,\
              optimise,investigate,debug,troubleshoot,audit,scaffold,dockerize,containerize,modernize,track down",
    chinese: "实现,重构,迁移,重写,重做,开发,搭建,集成,接入,对接,移植,优化,排查,调试,审计,审查,改造,容器化",
};
/// Verbs whose job is as big as their object.
const WORK_VERBS: Terms = Terms {
    english: "build,create,design,write,add,make,fix,convert,replace,upgrade,set up,deploy,generate,review,analyze,\
              analyse,profile,benchmark,extract,split,clean up,improve,automate,train,scrape,resolve,finish,figure out,\
              find out,support,be able to",
    chinese: "构建,创建,设计,编写,写一,写个,做一,做个,添加,新增,增加,加上,补充,修复,解决,转换,替换,升级,部署,生成,分析,\
              定位,拆,封装,清理,完善,改进,训练,抓取,完成,做完,支持,查一下",
};
/// Things that take a while to make or to mend.
const SUBJECTS: Terms = Terms {
    english: "app,application,system,service,api,endpoint,backend,frontend,database,schema,website,page,dashboard,game,\
              cli,bot,plugin,extension,library,module,component,feature,pipeline,compiler,interpreter,parser,server,\
              test,coverage,ci,documentation,docs,auth,authentication,login,payment,architecture,performance,security,\
              leak,crash,bug,flaky,deadlock,regression,migration,integration,implementation",
    chinese: "应用,系统,服务,接口,后端,前端,后台,数据库,网站,页面,看板,游戏,小程序,机器人,插件,模块,组件,功能,流程,\
              编译器,爬虫,测试,覆盖率,文档,权限,登录,注册,支付,架构,性能,漏洞,泄漏,崩溃,死锁,并发,内存,模型",
};
const SCOPE: Terms = Terms {
    english: "all,every,everything,everywhere,entire,whole,across,throughout,codebase,monorepo,from scratch,end to end,\
              full stack,one by one",
    chinese: "所有,全部,整个,整体,每个,全面,完整,一套,批量,代码库,从零,从头,端到端,全栈,逐个,统统",
};
const POLISH: Terms = Terms {
    english: "polish,beautiful,elegant,responsive,accessible,robust,production,thorough,thoroughly,comprehensive,\
              professional,pixel perfect,animation,edge case,error handling,best practice",
    chinese: "打磨,美化,美观,好看,精美,优雅,响应式,适配,健壮,生产级,上线,仔细,专业,动画,边界情况,错误处理,最佳实践",
};
/// Signs of a small edit or a short answer.
const SMALL: Terms = Terms {
    english: "typo,rename,comment,one liner,one line,empty file,commit message,briefly,short answer,bump",
    chinese: "错别字,改名,重命名,注释,一行,一条,一句,空文件,提交信息,简单说,简要,版本号",
};
const KEYWORD_WEIGHTS: [(&Terms, f32); 4] =
    [(&HEAVY_VERBS, 0.22), (&WORK_VERBS, 0.09), (&SUBJECTS, 0.08), (&SCOPE, 0.12)];
const POLISH_WEIGHT: f32 = 0.10;
const OPENER_WEIGHT: f32 = 0.08;

/// What may come before the verb of a request.
const COURTESIES: Terms = Terms {
    english: "please,can you,could you,would you,help me,let's,now,i want you to,i need you to,i'd like you to",
    chinese: "请你,请,麻烦你,麻烦,能不能,能否,你能,帮我,帮忙,给我,现在",
};
/// Requests that do not start with their verb.
const REQUEST_OPENERS: Terms = Terms {
    english: "i want,i need,we want,we need,i'd like",
    chinese: "我想要,我要,我需要,需要,把,将,给,为,用,按照,根据,基于",
};
const QUESTION_OPENERS: &str = "what,why,how,where,which,who,when,is,are,does,did,explain,summarize,show,tell me";
const CHINESE_QUESTIONS: &str = "什么,啥,怎么,如何,哪,多少,是否,吗,解释一下,总结一下";

/// From 0 for small talk to 1 for a very big job.
pub fn text_score(prompt: &str) -> f32 {
    let text = Text::read(prompt);
    let keywords = KEYWORD_WEIGHTS.iter().map(|&(terms, weight)| repeated(weight, text.count(terms), 5));
    let list_items = text.prose.lines().filter(|line| is_bullet(line)).count() + numbered_items(&text.prose);
    let is_request = text.opens_as_request();
    let shape = [
        0.4 * text.length / (text.length + 80.0),
        repeated(0.07, list_items, 8),
        repeated(0.03, text.separators(), 8),
        repeated(0.06, text.code_blocks, 2),
        repeated(0.04, text.paths, 4),
        repeated(POLISH_WEIGHT, text.count(&POLISH), 4),
        if is_request { OPENER_WEIGHT } else { 0.0 },
    ];
    // Each sign closes part of what is left to 1, so no single kind decides and the sum needs no clamp.
    let score = 1.0 - keywords.chain(shape).map(|weight| 1.0 - weight).product::<f32>();
    // In a long prompt, a question or a small edit is only one part of the job.
    let sounds_quick = text.count(&SMALL) > 0 || !is_request && text.is_question();
    if sounds_quick && text.length < 20.0 && list_items < 2 { score / 2.0 } else { score }
}

/// The weight of a sign seen `count` times, of which only `most` matter.
fn repeated(weight: f32, count: usize, most: usize) -> f32 {
    1.0 - (1.0 - weight).powi(count.min(most) as i32)
}

#[derive(Default)]
struct Text {
    /// In lower case, and without code blocks or file paths, whose words ask for nothing.
    prose: String,
    words: Vec<String>,
    /// Of the prose, in English words or as much Chinese.
    length: f32,
    code_blocks: usize,
    paths: usize,
}

impl Text {
    fn read(prompt: &str) -> Self {
        let mut text = Self::default();
        if prompt.len() <= 2 * END_BYTES {
            text.add(prompt, false);
        } else {
            let tail = &prompt[prompt.ceil_char_boundary(prompt.len() - END_BYTES)..];
            text.add(&prompt[..prompt.floor_char_boundary(END_BYTES)], false);
            // A fence without a partner closes a block that began in the unread middle.
            text.add(tail, tail.matches("```").count() % 2 == 1);
        }
        let words = text.prose.split(|c| !is_word_char(c)).filter(|word| !word.is_empty());
        text.words = words.map(str::to_owned).collect();
        text.length = text.words.len() as f32 + text.prose.chars().filter(|&c| is_han(c)).count() as f32 / 1.6;
        text
    }

    fn add(&mut self, part: &str, starts_in_code: bool) {
        for (index, piece) in part.split("```").enumerate() {
            if (index % 2 == 1) != starts_in_code {
                self.code_blocks += 1;
                continue;
            }
            // Chinese puts no space around a path, so anything but visible ASCII ends one.
            for chunk in piece.to_lowercase().split_inclusive(|c: char| !c.is_ascii_graphic()) {
                let token = chunk.trim_end_matches(|c: char| !c.is_ascii_graphic());
                let token = token.trim_end_matches([',', '.', ';', ':', '?', '!', ')', '`', '"']);
                let is_path = is_path(token);
                self.paths += usize::from(is_path);
                self.prose += if is_path { &chunk[token.len()..] } else { chunk };
            }
            self.prose.push('\n');
        }
    }

    /// How many different terms appear.
    fn count(&self, terms: &Terms) -> usize {
        let english = terms.english.split(',').filter(|term| {
            let stems: Vec<&str> = term.split(' ').collect();
            self.words
                .windows(stems.len())
                .any(|words| words.iter().zip(&stems).all(|(word, stem)| inflects(word, stem)))
        });
        english.count() + terms.chinese.split(',').filter(|term| self.prose.contains(term)).count()
    }

    /// Each one suggests a further requirement.
    fn separators(&self) -> usize {
        let marks = self.prose.matches([',', ';', '，', '；', '、']).count();
        marks
            + self.count(&Terms {
                english: "and,then,also,plus,including", chinese: "并,和,然后,还要,以及,同时,包括"
            })
    }

    fn opens_as_request(&self) -> bool {
        let opening = self.opening();
        let opens = [&HEAVY_VERBS, &WORK_VERBS, &REQUEST_OPENERS].iter().any(|terms| after(opening, terms).is_some());
        // These begin with a request's first character but ask a question.
        opens && !["为什么", "为啥", "为何", "用什么"].iter().any(|question| opening.starts_with(question))
    }

    fn is_question(&self) -> bool {
        let first_clause = self.prose.split([',', '，', '。', '\n']).next().unwrap_or_default();
        QUESTION_OPENERS.split(',').any(|term| after_words(self.opening(), term).is_some())
            || CHINESE_QUESTIONS.split(',').any(|term| first_clause.contains(term))
    }

    /// The prose from its first word that is not a courtesy.
    fn opening(&self) -> &str {
        let mut rest = self.prose.as_str();
        loop {
            rest = rest.trim_start_matches(|c: char| !c.is_alphabetic());
            match after(rest, &COURTESIES) {
                Some(shorter) => rest = shorter,
                None => return rest,
            }
        }
    }
}

/// What follows, if `text` starts with one of the terms uninflected.
fn after<'a>(text: &'a str, terms: &Terms) -> Option<&'a str> {
    let english = terms.english.split(',').find_map(|term| after_words(text, term));
    english.or_else(|| terms.chinese.split(',').find_map(|term| text.strip_prefix(term)))
}

fn after_words<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    text.strip_prefix(words).filter(|rest| !rest.starts_with(is_word_char))
}

/// Whether `word` is `stem` or a regular form of it: fixes, migrating, debugged, libraries.
fn inflects(word: &str, stem: &str) -> bool {
    let (root, last) = stem.split_at(stem.len() - 1);
    let Some(ending) = word.strip_prefix(root) else { return false };
    match (last, ending.strip_prefix(last)) {
        ("e", Some("d")) | (_, Some("" | "s" | "es" | "ed" | "ing")) => true,
        (_, Some(rest)) => matches!(rest.strip_prefix(last), Some("ed" | "ing")),
        (_, None) => matches!((last, ending), ("e", "ing") | ("y", "ies" | "ied")),
    }
}

fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn is_han(c: char) -> bool {
    ('\u{4e00}'..='\u{9fff}').contains(&c)
}

/// A file with an extension, or a folder. One slash alone is not enough: "CI/CD", "and/or".
fn is_path(token: &str) -> bool {
    let has_extension = token.rsplit_once('.').is_some_and(|(name, extension)| {
        let extension = extension.split(':').next().unwrap_or_default();
        name.len() > 1
            && name.contains(|c: char| c.is_ascii_alphabetic())
            && (1..=5).contains(&extension.len())
            && extension.bytes().all(|byte| byte.is_ascii_alphabetic())
    });
    let is_folder = token.matches(['/', '\\']).count() > 1 || token.ends_with('/') || token.starts_with("src/");
    has_extension || is_folder && token.contains(is_word_char)
}

fn is_bullet(line: &str) -> bool {
    ["- ", "* ", "•"].iter().any(|bullet| line.trim_start().starts_with(bullet))
}

/// How far a list counts up from 1, on one line or many: "1. ", "2)", "三、". A lone item is no list.
fn numbered_items(prose: &str) -> usize {
    let has_item = |numeral: char| {
        prose.match_indices(numeral).any(|(at, _)| {
            let mut following = prose[at + numeral.len_utf8()..].chars();
            !prose[..at].ends_with(|c| is_word_char(c) || c == '.')
                && following.next().is_some_and(|mark| ".)、）．".contains(mark))
                && following.next().is_some_and(|next| !next.is_ascii_digit())
        })
    };
    let numerals = "123456789".chars().zip("一二三四五六七八九".chars());
    let items = numerals.take_while(|&(digit, han)| has_item(digit) || has_item(han)).count();
    if items > 1 { items } else { 0 }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    const CHALLENGE: f32 = 0.25;

    #[test]
    fn tasks_bring_a_challenge_and_small_talk_does_not() {
        for prompt in
            ["implement a login page", "实现一个登录页", "Could you IMPLEMENT a login page?", "能不能实现一个登录页？"]
        {
            assert!(text_score(prompt) >= CHALLENGE, "{prompt}");
        }
        for prompt in
            ["", "thanks", "what time is it?", "谢谢", "how is the login page implemented?", "为什么要重构系统"]
        {
            assert!(text_score(prompt) < CHALLENGE, "{prompt}");
        }
    }

    #[test]
    fn bigger_jobs_reach_each_level() {
        let english = [
            "Implement a login page",
            " with a backend API, a database schema and tests.",
            " Make it responsive and accessible, then migrate the old accounts.",
            "\n1. Refactor the whole auth module\n2. Add rate limits\n3. Write docs\n4. Deploy it from CI",
        ];
        let chinese = [
            "实现一个登录页",
            "，包括后端接口、数据库和测试。",
            "界面要美观，适配手机，然后迁移旧账号。",
            "\n1、重构整个权限模块\n2、增加限流\n3、编写文档\n4、自动部署",
        ];
        for parts in [english, chinese] {
            for (level, range) in [0.25..0.55, 0.55..0.70, 0.70..0.85, 0.85..1.0].into_iter().enumerate() {
                let prompt = parts[..=level].concat();
                assert!(range.contains(&text_score(&prompt)), "{}: {prompt}", text_score(&prompt));
            }
        }
    }

    #[test]
    fn each_feature_raises_the_score() {
        for (plain, marked) in [
            ("red blue", "red blue green"),
            ("1 red 2 blue", "1. red 2. blue"),
            ("一 红 二 蓝", "一）红 二）蓝"),
            ("red\nblue", "- red\n- blue"),
            ("red blue", "red; blue"),
            ("red", "red\n```\nblue\n```"),
            ("看这里", "看src/main.rs这里"),
            ("red blue", "red polished"),
            ("it fix", "fix it"),
        ] {
            assert!(text_score(marked) > text_score(plain), "{marked}");
        }
    }

    #[test]
    fn english_keywords_match_whole_inflected_words() {
        for (word, stem) in
            [("fixes", "fix"), ("migrating", "migrate"), ("debugged", "debug"), ("libraries", "library")]
        {
            assert!(inflects(word, stem), "{word}");
        }
        for word in ["report", "portal", "address", "apple", "prefix", "run_migrate", "builder"] {
            assert_eq!(text_score(word), text_score("red"), "{word}");
        }
    }

    #[test]
    fn code_paths_and_versions_are_not_requirements() {
        assert_eq!(text_score("see ```refactor all tests```"), text_score("see ```red```"));
        assert_eq!(text_score("see refactor/all/tests.rs"), text_score("see red.rs"));
        assert_eq!(numbered_items("from 1.5 to 2.0 or v3. now"), 0);
    }

    #[test]
    fn a_huge_prompt_is_read_at_both_ends_only() {
        let (request, paste) = ("refactor the whole backend", "日志 line\n".repeat(1_000_000));
        assert!(text_score(&format!("{request}\n```\n{paste}```")) >= CHALLENGE);
        assert!(text_score(&format!("```\n{paste}```\n{request}")) >= CHALLENGE);
        assert_eq!(text_score(&format!("```\n{paste}```\n{request}\n```\n{paste}```")), text_score("`````` ``````"));
    }

    #[test]
    fn any_text_scores_from_zero_to_one() {
        let pieces =
            ["```", "\n", " ", "1", ".", "、", "/", "İ", "🐙", "请", "重构", "please ", "fix", "- ", "\0", "一"];
        let mut rng = Pcg32::seed_from_u64(1);
        for round in 0..300 {
            let length = rng.random_range(0..if round % 30 == 0 { 6000 } else { 30 });
            let prompt: String = (0..length).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
            assert!((0.0..=1.0).contains(&text_score(&prompt)), "{prompt:?}");
        }
    }

    /// Weights and terms are tuned on the even lines only.
    #[test]
    fn held_out_prompts_are_mostly_judged_right() {
        let lines = include_str!("../../tests/fixtures/prompts.jsonl").lines().step_by(2);
        let cases: Vec<serde_json::Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
        for lang in ["en", "zh"] {
            let (mut total, mut missed, mut false_alarms) = (0, 0, 0);
            for case in cases.iter().filter(|case| case["lang"] == lang) {
                let (long, offered) = (case["long"] == true, text_score(case["prompt"].as_str().unwrap()) >= CHALLENGE);
                total += 1;
                missed += usize::from(long && !offered);
                false_alarms += usize::from(offered && !long);
            }
            println!("{lang}: {total} prompts, {missed} missed, {false_alarms} false alarms");
            assert!(total >= 40 && (missed + false_alarms) * 100 <= total * 15);
        }
    }
}
