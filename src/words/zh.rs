//! Simplified Chinese.

#[cfg(feature = "cli")]
use super::interface::PageWord;
use super::interface::ViewerWords;
use super::judgement::{Judgement, WordedFault};
use super::language::{Words, last_term, numerals, series_to, signed};
use super::names::{CellNames, Coords};
use super::phrase::{
    Alarm, BoardPoint, CarpetPoint, Diagonal, Found, Gap, Label, MarkKind, Method, Phrase,
    PlaceName, SnakeChange, Standing, Topic, ValueKind,
};
#[cfg(feature = "cli")]
use super::stress::{Ending, FailingSizes, Outcome, StressLine, Subject, signal, stretches};
use crate::carpet::{Cause, Excerpt, FaultKind, Half, Hint};
use crate::input::NumberError;
use crate::queens::{self, By, Direction, Goal};

pub(super) struct Chinese;

const CUT_OFF: &str = "输出中途截断：程序可能崩溃或超时了，问题也可能出在后面的数据上。";

impl Words for Chinese {
    fn tag(&self) -> &'static str {
        "zh-Hans"
    }

    fn needs_font(&self) -> Option<(&'static str, &'static str)> {
        Some(("蛇拐点皇后回溯", "Noto Sans CJK SC (fonts-noto-cjk on Debian and Ubuntu)"))
    }

    fn stops(&self) -> (&'static str, &'static str) {
        ("。", "")
    }

    fn label(&self, label: Label) -> &'static str {
        match label {
            Label::CarpetsTitle => "蛇形地毯",
            Label::CarpetsSubtitle => "长度为 1 到 N 的蛇恰好铺满一个矩形。",
            Label::CarpetStepsSubtitle => "每一步放入下一条更长的蛇。",
            Label::ClassicPattern => {
                "左边的奇数蛇是层层嵌套的 L 形，右边的偶数蛇从一条折线轨道上依次截出。"
            }
            Label::SnakeOfLength => "长为 k 的蛇",
            Label::CellOfSnake => "长为 k 的蛇所在的格子",
            Label::NextCell => "指向下一格",
            Label::Tail => "蛇尾",
            Label::TrackWay => "轨道的方向",
            Label::CellsStyle => "每条蛇涂满所在的格子，蛇与蛇之间以粗线分隔。",
            Label::ArrowsStyle => "每格的箭头指向下一格。",
            Label::OddKey => "奇数",
            Label::EvenKey => "偶数",
            Label::Turn | Label::TurnsRow => "拐点",
            Label::TrackStart => "起点",
            Label::TrackCut => "分割点",
            Label::TrackEnd => "终点",
            Label::Domino => "骨牌",
            Label::Newest => "本步放入",
            Label::SnakeRow => "蛇",
            Label::OddHeading(form) => ["奇数蛇：嵌套的 L 形", "奇数蛇", "奇"][form],
            Label::EvenHeading(form) => ["偶数蛇：M 形轨道", "偶数蛇", "偶"][form],
            Label::TrackNote => {
                "一条轨道来回穿过整个偶数区域，按长度 2、4、6……依次分割，就得到各条偶数蛇。"
            }
            Label::DominoNote => {
                "每条偶数蛇都由若干块平行的完整骨牌组成，所以首尾两步同为横向或同为纵向；每拐一次横纵互换，因此拐点数必为偶数。"
            }
            Label::ShortSnakesNote => "* 第 1、2 条蛇不要求有拐点。",
            Label::OneSnakeNote => "* 第 1 条蛇不要求有拐点。",
            Label::ExemptNote => "* 除第 1、2 条蛇外，每条蛇的拐点数都为正，且与长度同奇偶。",
            Label::RuleNote => "从第 3 条蛇起，每条蛇的拐点数都为正，且与长度同奇偶。",
            Label::CellsAreRowColumn => "坐标为（行，列）。",
            Label::FaultlessAreGrey => "没有错误的蛇画成灰色。",
            Label::FaultlessAreHollow => "没有错误的蛇画成空心。",
            Label::Undecided => "无法判定",
            Label::Blocked => "障碍",
            Label::Fixed => "固定",
            Label::Attacked => "被攻击",
            Label::Free => "可放",
            Label::Queen => "皇后",
            Label::TakenBack => "已撤回",
            Label::DeadEnd => "死路",
            Label::Pruned => "剪枝",
            Label::Solution => "解",
            Label::ToTheBest => "通向最优解",
            Label::ToASolution => "通向解",
            Label::Weight => "权值",
            Label::Mask(Direction::Row) => "行",
            Label::Mask(Direction::Column) => "列",
            Label::Mask(Direction::Falling) => "主对角线",
            Label::Mask(Direction::Rising) => "副对角线",
            Label::Attack => "冲突",
            Label::ShadedByWeight => "格子的深浅表示权值大小。",
            Label::LinesShowAttacks => "连线表示皇后的攻击范围。",
            Label::PlacementsInOrder => "按自上而下各行列号的字典序排列。",
            Label::Stopped => "搜索已中止，尚未证明最优。",
            Label::Unproven => "未证明最优",
            Label::TreeLevels(By::Rows) => "树的每一层在下一行放一个皇后，从左到右尝试可放的格子。",
            Label::BestIsShown => "图为最优摆法。",
            Label::Row => "行",
            Label::TreeLevels(_) => "树的每一层在下一列放一个皇后。",
            Label::OwnTreeLevels => "树的每一层放一个皇后。",
            Label::Disc(By::Rows) => "新皇后所在的列",
            Label::Disc(_) => "新皇后所在的行",
            Label::RejectedBy => "放不下，及攻击它的皇后",
            Label::Rejected => "放不下",
            Label::TriesAreShown => "每一步尝试下一个格子，受到攻击就放弃。",
            Label::WasHere => "原来的位置",
            Label::AttackingPair => "冲突",
            Label::LineOfAttack => "攻击范围",
            Label::NothingChanges => "没有变化",
            Label::Values(ValueKind::Given) => "数值",
            Label::Values(ValueKind::Uses) => "此格有皇后的摆法数",
            Label::Values(ValueKind::Best) => "此格有皇后时的最高得分",
            Label::Values(ValueKind::Lowest) => "此格有皇后时的最低得分",
            Label::Values(ValueKind::Conflicts(By::Rows)) => "本行皇后移到此格后的冲突对数",
            Label::Values(ValueKind::Conflicts(_)) => "本列皇后移到此格后的冲突对数",
            Label::NoValue => "无",
            Label::Least => "最小",
            Label::ShadedByValue => "格子的深浅表示数值大小。",
            Label::Symmetry(index) => [
                "原图",
                "顺时针转 90°",
                "旋转 180°",
                "逆时针转 90°",
                "左右翻转",
                "上下翻转",
                "沿主对角线翻转",
                "沿副对角线翻转",
            ][index],
            Label::CarpetStatesTitle => "蛇形地毯的各个步骤",
            Label::BlockedSquare => "障碍",
            Label::NoBoard => "没有棋盘",
            Label::Animation => "动画",
        }
    }

    fn say(&self, phrase: Phrase<'_>) -> String {
        match phrase {
            Phrase::Label(label) => self.label(label).into(),
            Phrase::Window { rows, columns } => {
                format!("{}，{}。", span(rows, "行"), span(columns, "列"))
            }
            Phrase::AtTheEnd(description) => format!("最后一帧：{description}"),
            Phrase::MorePanels(more) => format!("另有 {more} 幅"),
            Phrase::Lines([]) => String::new(),
            Phrase::Lines(lines) => format!("输出第 {} 行", numerals(lines).join("、")),
            Phrase::Hint(hint) | Phrase::HintLine(hint) => format!("提示：{hint}"),
            Phrase::AndMoreLikeIt { sentence, more } => {
                format!("{sentence}同类错误还有 {more} 处。")
            }
            Phrase::Mark { kind, places, text } => {
                let all = list(places, 12);
                let text = text.map(|text| format!("：{text}"));
                let what = match kind {
                    MarkKind::Outline => format!("框出 {all}"),
                    MarkKind::Shade => format!("涂色标出 {all}"),
                    MarkKind::Arrow => format!("箭头 {}", places.join(" → ")),
                    MarkKind::Brace => format!("大括号标出{all}"),
                    MarkKind::Writing => format!("写在 {all}"),
                };
                what + &text.unwrap_or_default()
            }
            Phrase::Place(place) => match place {
                PlaceName::Rows(rows) => span(rows, "行"),
                PlaceName::Columns(columns) => span(columns, "列"),
                PlaceName::Block([first, last]) => format!("{first} 到 {last} 的矩形"),
                PlaceName::Diagonal(direction, cell) => {
                    format!("过 {cell} 的{}", self.label(Label::Mask(direction)))
                }
                PlaceName::Snake(snake) => format!("第 {snake} 条蛇"),
                PlaceName::Head(snake) => format!("第 {snake} 条蛇的头"),
                PlaceName::Half(Half::Odd) => "奇数蛇".into(),
                PlaceName::Half(Half::Even) => "偶数蛇".into(),
                PlaceName::Node(step) => format!("第 {step} 步的结点"),
                PlaceName::AtNode(place, step) => format!("第 {step} 步的 {place}"),
                PlaceName::Tail(snake) => format!("第 {snake} 条蛇的尾"),
            },

            Phrase::CarpetTitle { n, point } => match point {
                CarpetPoint::Whole => format!("蛇形地毯，N = {n}"),
                CarpetPoint::Odd => format!("奇数蛇，N = {n}"),
                CarpetPoint::Even => format!("偶数蛇，N = {n}"),
                CarpetPoint::Snakes(snakes) => {
                    format!("{}，N = {n}", snake_list(snakes, 4))
                }
                CarpetPoint::Track => format!("偶数蛇的轨道，N = {n}"),
                CarpetPoint::Dominoes => format!("把偶数蛇看成骨牌，N = {n}"),
            },
            Phrase::CarpetStepsTitle { n } => format!("蛇形地毯的逐步构造，N = {n}"),
            Phrase::CarpetCaption { case, n, sides } => {
                let case = case.map(|case| format!("第 {case} 组：")).unwrap_or_default();
                let sides = sides.map(|(height, width)| format!("{height} × {width}"));
                commas([Some(format!("{case}N = {n}")), sides])
            }
            Phrase::Area { n, height, width } => {
                format!("格数 {height} × {width} = {}{}", height * width, series_to(n))
            }
            Phrase::SnakeStep { step, n, turns } => {
                format!("第 {step} 步（共 {n} 步）：第 {step} 条蛇有 {turns} 个拐点")
            }
            Phrase::Snake(snake) => format!("第 {snake} 条蛇"),
            Phrase::SnakeFacts { snake, cells, turns, line } => {
                let line = line.map(|line| format!("，在答案第 {line} 行")).unwrap_or_default();
                format!("第 {snake} 条蛇：长度 {cells}，{turns} 个拐点{line}。")
            }
            Phrase::Turns(turns) => format!("{turns} 个拐点"),
            Phrase::Exercise { height, width, drawn: 0, n } => {
                format!("{height} × {width} 的空网格，待填入 {n} 条蛇。")
            }
            Phrase::Exercise { height, width, drawn, n } => {
                format!("{height} × {width} 的网格里画出了 {n} 条蛇中的 {drawn} 条。")
            }
            Phrase::CarpetHolds { height, width, snakes, turns } => {
                format!("{height} × {width} 的网格里有 {snakes} 条蛇，共 {turns} 个拐点。")
            }
            Phrase::Highlighted(point) => match point {
                CarpetPoint::Odd => "突出显示奇数蛇。".into(),
                CarpetPoint::Even => "突出显示偶数蛇。".into(),
                CarpetPoint::Snakes(snakes) => {
                    format!("突出显示{}。", snake_list(snakes, 12))
                }
                CarpetPoint::Whole | CarpetPoint::Track | CarpetPoint::Dominoes => String::new(),
            },
            Phrase::TotalsNote { n, turns } => {
                format!("{n} 条蛇共有 {turns} 个拐点。{}", self.label(Label::RuleNote))
            }
            Phrase::Tally { wrong: 0, cases } => format!("{cases} 组数据全部正确。"),
            Phrase::Tally { wrong, cases } => format!("{cases} 组数据中有 {wrong} 组错误。"),
            Phrase::AcceptedCarpet { case, n } => format!("答案正确：第 {case} 组，N = {n}"),
            Phrase::CarpetFaultKind(kind) => match kind {
                FaultKind::Area => "面积错误",
                FaultKind::Length => "长度错误",
                FaultKind::Outside => "越界",
                FaultKind::Jump => "蛇身断开",
                FaultKind::Overlap => "重叠",
                FaultKind::Uncovered => "未覆盖",
                FaultKind::Parity => "奇偶性错误",
                FaultKind::Missing => "输出不全",
                FaultKind::Extra => "多余输出",
                FaultKind::Presentation => "格式错误",
                FaultKind::Syntax => "无法解析",
            }
            .into(),
            Phrase::UndecidedSnakes(snakes) => {
                format!("搜索没有找到{}的合法走法，也未能证明它不存在。", snake_list(snakes, 8))
            }

            Phrase::Placements(count) => format!("{count} 种摆法"),
            Phrase::InvalidPlacements(0) => "皇后互不攻击。".into(),
            Phrase::InvalidPlacements(count) => format!("其中 {count} 种有皇后互相攻击。"),
            Phrase::BlockedPlacements(0) => String::new(),
            Phrase::BlockedPlacements(count) => format!("其中 {count} 种有皇后在障碍格上。"),
            Phrase::Boards(boards) => format!("{boards} 个棋盘"),
            Phrase::BoardTitle { size, point, found } => {
                let subject = match point {
                    BoardPoint::Plain | BoardPoint::Values(_) => queens_of(size),
                    BoardPoint::Heat => format!("{}权值热力图", queens_of(size)),
                    BoardPoint::Attacks => format!("{}的攻击范围", queens_of(size)),
                    BoardPoint::Diagonals(diagonal) => {
                        format!("{}与“{}”", queens_of(size), diagonal_number(diagonal))
                    }
                };
                match found {
                    Found::Placement => subject,
                    _ => format!("{subject}，{}", result(found)),
                }
            }
            Phrase::BoardCaption { case: None, found } => result(found),
            Phrase::BoardCaption { case: Some(case), found } => {
                format!("棋盘 {case}：{}", result(found))
            }
            Phrase::Standing(standing) => match standing {
                Standing::ProvenNone => "已证明这个棋盘没有合法摆法。".into(),
                Standing::NothingDecided => "搜索中止时既没有找到解，也未能证明无解。".into(),
                Standing::Only => "这是唯一的摆法。".into(),
                Standing::FirstOf(all) => format!("共 {all} 种摆法，图为第一种。"),
                Standing::Peaceful => "任意两个皇后都不同行、不同列，也不在同一条对角线上。".into(),
                Standing::Stopped { bound: None, .. } => self.label(Label::Stopped).into(),
                Standing::Stopped { goal, bound: Some(bound) } => {
                    let stopped = self.label(Label::Stopped);
                    let bound = signed(bound);
                    format!("{stopped}任何摆法的得分都不会{}于 {bound}。", high(goal))
                }
                Standing::Unique { goal, all, next } => {
                    let high = high(goal);
                    let next = signed(next);
                    format!("{all} 种摆法中唯一的最{high}分，次{high}为 {next}。")
                }
                Standing::Tied { ties, all } if ties == all => {
                    format!("全部 {all} 种摆法得分相同，图为第一种。")
                }
                Standing::Tied { ties, all } => {
                    format!("{all} 种摆法中有 {ties} 种并列，图为第一种。")
                }
                Standing::Proven(goal) => format!("已证明没有得分更{}的摆法。", high(goal)),
            },
            Phrase::BoardNumber(case) => format!("棋盘 {case}"),
            Phrase::OnBoard { case, sentence } => format!("棋盘 {case}：{sentence}"),
            Phrase::EmptyBoard { size, point } => match point {
                BoardPoint::Heat => format!("{size} × {size} 棋盘的权值热力图"),
                BoardPoint::Diagonals(diagonal) => {
                    format!("用“{}”给对角线编号", diagonal_number(diagonal))
                }
                BoardPoint::Values(ValueKind::Uses) => {
                    format!("{}：各格出现皇后的次数", queens_of(size))
                }
                BoardPoint::Plain | BoardPoint::Attacks | BoardPoint::Values(_) => {
                    format!("{size} × {size} 棋盘")
                }
            },
            Phrase::QueensOnBoard { queens, size } => {
                format!("{size} × {size} 棋盘上的 {queens} 个皇后")
            }
            Phrase::LoneQueen { square, attacks: true } => format!("{square} 处皇后的攻击范围"),
            Phrase::LoneQueen { square, attacks: false } => format!("{square} 处的皇后"),
            Phrase::FreeSquares(0) => "已经没有可放的格子。".into(),
            Phrase::FreeSquares(free) => format!("还剩 {free} 个格子可放。"),
            Phrase::Incomplete { queens: 1, size } => format!("完整的摆法需要 {size} 个皇后。"),
            Phrase::Incomplete { size, .. } => format!("它们互不攻击；完整的摆法需要 {size} 个。"),
            Phrase::Valid(comparison) => match comparison {
                None => "合法：任意两个皇后都不能互相攻击。".into(),
                Some((Gap::Best | Gap::Tied, _)) => "合法，而且已是最优。".into(),
                Some((Gap::Behind(gap), best)) => {
                    format!("合法，但与最优得分 {} 相差 {gap}。", signed(best))
                }
                Some((Gap::Unproven, best)) => {
                    format!("合法。搜索在得分 {} 处中止，尚未证明最优。", signed(best))
                }
            },
            Phrase::Clash { queens, direction } => match direction {
                Direction::Row => format!("{} 在同一行。", list(queens, 8)),
                Direction::Column => format!("{} 在同一列。", list(queens, 8)),
                Direction::Falling | Direction::Rising => {
                    format!("{} 在同一条对角线上。", list(queens, 8))
                }
            },
            Phrase::MoreClashes(more) => format!("另有 {more} 条线上不止一个皇后。"),
            Phrase::MoreBlocked(more) => format!("另有 {more} 个皇后在障碍格上。"),
            Phrase::Attacks(one, other) => format!("{one} 与 {other} 冲突"),
            Phrase::Numbered { number, found } => {
                commas([Some(format!("第 {number} 种")), found.score().map(|_| result(found))])
            }
            Phrase::Gap(gap) => match gap {
                Gap::Unproven => "名次尚未证明".into(),
                Gap::Best => "最优".into(),
                Gap::Tied => "并列最优".into(),
                Gap::Behind(gap) => format!("与最优相差 {gap}"),
            },
            Phrase::Rank { rank, gap } => format!("第 {rank} 名：{}。", self.say(Phrase::Gap(gap))),
            Phrase::Title(size, topic) => format!("{}：{}", queens_of(size), about(topic)),
            Phrase::OnlyPlacements(count) => format!("这个棋盘只有 {count} 种摆法。"),
            Phrase::UniqueSubtitle(count) => format!("经旋转和翻转可得到全部 {count} 种摆法。"),
            Phrase::PlacementOf { number, of, orbit: None } => {
                format!("{of} 种摆法中的第 {number} 种。")
            }
            Phrase::PlacementOf { of: 1, orbit: Some(orbit), .. } => {
                format!("本质不同的解只有 1 个，含 {orbit} 种摆法。")
            }
            Phrase::PlacementOf { number, of, orbit: Some(orbit) } => {
                format!("{of} 个等价类中的第 {number} 个，含 {orbit} 种摆法。")
            }
            Phrase::PlacementCaption { score, orbit } => {
                commas([score.map(scored), orbit.map(|orbit| format!("同类 {orbit} 种"))])
            }
            Phrase::BoardHolds { size, queens: [] } => format!("{size} × {size} 棋盘上没有皇后。"),
            Phrase::BoardHolds { size, queens } => {
                format!("{size} × {size} 棋盘上的皇后位于 {}。", list(queens, 32))
            }
            Phrase::Diagonals(diagonal) => format!("格中的数是“{}”。", diagonal_number(diagonal)),
            Phrase::ValuesAre(name) => format!("格中的数：{name}"),
            Phrase::DifferentImages(1) => "八种变换的结果全都相同。".into(),
            Phrase::DifferentImages(8) => "八种变换的结果各不相同。".into(),
            Phrase::DifferentImages(count) => format!("八种变换只得到 {count} 种不同的结果。"),
            Phrase::SameImage(name) => format!("与“{name}”相同"),
            Phrase::MasksOf { line, free: [] } => {
                format!("由位掩码可知，下一{}无处可放。", line_noun(line.by))
            }
            Phrase::MasksOf { line, free } => {
                format!("由位掩码可知，下一{}可放的格子是 {}。", line_noun(line.by), list(free, 12))
            }

            Phrase::SearchSubtitle(method, by) => match method {
                Method::Own => "",
                Method::Permutations if by != By::Rows => "每一步尝试行号的下一个排列。",
                Method::Rows => "每一步取下一个可放的格子，走进死路就回溯。",
                Method::Permutations => "每一步尝试列号的下一个排列。",
                Method::Bound => "估价不可能优于当前最优解时就剪枝。",
            }
            .into(),
            Phrase::NotablePermutations { has_placement, has_weights, .. } => match has_placement {
                false => "只列出最初几个排列；没有一个排列是合法摆法。".into(),
                true if has_weights => "先是最初几个排列，之后只列出刷新最优解的摆法。".into(),
                true => "先是最初几个排列，之后是第一个合法摆法。".into(),
            },
            Phrase::StepTitle { size, step } => format!("{}，第 {step} 步", queens_of(size)),
            Phrase::StepCaption { step, square: None } => format!("第 {step} 步"),
            Phrase::StepCaption { step, square: Some(square) } => format!("第 {step} 步：{square}"),
            // A chess board counts its rows from the bottom, but 第 1 行 reads as the top one.
            Phrase::BackTo { square, .. } => format!("回溯，撤回 {square}"),
            Phrase::QueenGoesOn(square) => format!("在 {square} 放一个皇后。"),
            Phrase::DeadEnd { after, line } => match after {
                Some(at) => format!("死路：放下 {at} 后，下一{}无处可放。", line_noun(line.by)),
                None if line.by == By::Rows => "死路：最上面一行无处可放。".into(),
                None => "死路：最左边一列无处可放。".into(),
            },
            Phrase::RejectedAt { square, attacker } => {
                format!("{square} 受到 {attacker} 的攻击，不能放。")
            }
            Phrase::RejectedCaption { attacker } => format!("受 {attacker} 攻击"),
            Phrase::Change { added, gone } => {
                let [to, from] = [added, gone].map(|squares| list(squares, 4));
                match (added.len(), gone.len()) {
                    (0, 0) => self.label(Label::NothingChanges).into(),
                    (_, 0) => format!("在 {to} 放皇后"),
                    (0, _) => format!("撤回 {from}"),
                    (new, count) if new == count => format!("皇后从 {from} 移到 {to}"),
                    _ => format!("撤回 {from}，在 {to} 放皇后"),
                }
            }
            Phrase::ChangeCaption { added, gone } => match (added, gone) {
                (0, []) => self.label(Label::NothingChanges).into(),
                (1, [from]) => format!("来自 {from}"),
                (0, [only]) => format!("撤回 {only}"),
                _ if added == gone.len() => format!("移动 {added} 个皇后"),
                _ => commas([
                    (!gone.is_empty()).then(|| format!("撤回 {} 个", gone.len())),
                    (added > 1).then(|| format!("放入 {added} 个")),
                ]),
            },
            Phrase::AttackingPairs(pairs) => format!("{pairs} 对冲突"),
            Phrase::CarpetStateTitle { step } => format!("蛇形地毯，第 {step} 步"),
            Phrase::SnakesChange(change, snakes) => {
                let snakes = snake_list(snakes, 4);
                match change {
                    SnakeChange::TakenBack => format!("撤回{snakes}"),
                    SnakeChange::Shrinks => format!("{snakes}变短"),
                    SnakeChange::Moves => format!("{snakes}移动"),
                    SnakeChange::Grows => format!("{snakes}变长"),
                    SnakeChange::Starts => format!("开始放{snakes}"),
                    SnakeChange::Laid => format!("放入{snakes}"),
                }
            }
            Phrase::PrunedAt { square, bound, best } => {
                format!("剪枝：放下 {square} 后估价为 {}，不优于 {}。", signed(bound), signed(best))
            }
            Phrase::AllStand(queens, solution) => format!("{queens} 个皇后全部放好：{solution}。"),
            Phrase::SolutionCaption { solution, score } => {
                commas([Some(format!("第 {solution} 个解")), score.map(scored)])
            }
            Phrase::Misplaced(square) => format!("{square} 不能放皇后。"),
            Phrase::Ledger { sum, bound, best, improves } => commas(
                [
                    ("已得", sum),
                    ("估价", bound),
                    (if improves { "最优值更新为" } else { "当前最优" }, best),
                ]
                .map(|(name, value)| Some(format!("{name} {}", signed(value?)))),
            ),
            Phrase::TreeSubtitle { by, placed, rejected, dead, pruned, solved } => {
                let order = by.map(|by| format!("逐{}", line_noun(by))).unwrap_or_default();
                let ends = commas([
                    (rejected > 0).then(|| format!("{rejected} 次放不下")),
                    Some(format!("{dead} 条死路")),
                    (pruned > 0).then(|| format!("{pruned} 次剪枝")),
                ]);
                format!("{order}共放了 {placed} 次皇后：{ends}，{solved} 个解。")
            }

            Phrase::AcceptedScore(found) => format!("答案正确：{}", result(found)),
            Phrase::BestPlacement(found) => format!("正确答案：{}", result(found)),
            Phrase::SuspectCaption { claimed } => format!("得到 {} 的摆法", signed(claimed)),
            Phrase::ScoreFaultKind(kind) => match kind {
                queens::FaultKind::Score => "得分错误",
                queens::FaultKind::Missing => "输出不全",
                queens::FaultKind::Extra => "多余输出",
                queens::FaultKind::Syntax => "无法解析",
                queens::FaultKind::Presentation => "格式错误",
            }
            .into(),

            Phrase::CasesAccepted(cases) => format!("{cases} 组数据全部通过"),
            Phrase::Ruling { wrong: 0, cases } => format!("答案正确：{cases} 组数据全部通过"),
            Phrase::Ruling { wrong, cases } => {
                format!("答案错误：{cases} 组数据中有 {wrong} 组未通过")
            }
            Phrase::CaseFaults(Judgement { case, question, fault_count, .. }) => {
                format!("第 {case} 组（{question}）：{fault_count} 处错误")
            }
            Phrase::CasesMissing { first, last } => format!("第 {first} 至 {last} 组：没有输出"),
            Phrase::FaultLine(WordedFault { line, kind, message, .. }) => match line {
                Some(line) => format!("第 {line} 行，{}：{message}", kind.label),
                None => format!("{}：{message}", kind.label),
            },
            Phrase::MoreFaults(count, kind) => format!("另有 {count} 处{}", kind.label),
            Phrase::MoreWrongCases(more) => format!("另有 {more} 组未通过"),
        }
    }

    fn alarm(&self, alarm: Alarm) -> [String; 2] {
        match alarm {
            Alarm::WrongCarpet { case: None, faults } => {
                ["答案错误".into(), format!("：共 {faults} 处")]
            }
            Alarm::WrongCarpet { case: Some(case), faults } => {
                [format!("第 {case} 组"), format!("：{faults} 处错误")]
            }
            Alarm::Invalid { pairs } => ["不合法".into(), format!("：{pairs} 对皇后互相攻击")],
            Alarm::OnBlockedSquares { queens } => {
                ["不合法".into(), format!("：{queens} 个皇后在障碍格上")]
            }
            Alarm::WrongScore { printed, found } => {
                let start = printed
                    .map_or("没有输出得分".into(), |score| format!("输出 {}", signed(score)));
                match found.score() {
                    Some(best) if printed == Some(best) => {
                        ["输出有误".into(), format!("，但得分 {} 正确", signed(best))]
                    }
                    Some(best) => [start, format!("，应为 {}", signed(best))],
                    None => [start, "，应为无解".into()],
                }
            }
        }
    }

    /// `2:4` would read as the score of a match.
    fn square(&self, (row, column): queens::Square, names: CellNames) -> String {
        names.cell((row as i64, column as i64))
    }

    fn viewer(&self) -> &'static ViewerWords {
        &ViewerWords {
            jump: "跳转到蛇或格子",
            jump_to_snake: "跳转：蛇 6，或格子 3:4",
            jump_to_square: "跳转到格子，如 d5",
            unknown: "这里没有名为“{text}”的蛇或格子。",
            keys: "图。方向键移动光标，+ 和 − 缩放，0 显示全图。",
            idle: "指向格子可查看详情。拖动平移，滚轮或双指缩放。",
            zoom_in: "放大",
            zoom_out: "缩小",
            more: "更多工具",
            fit: "全图",
            copy: "复制命令",
            copied: "已复制",
            selected: "已选中",
            play: "播放",
            pause: "暂停",
            steps: "步骤",
            cases: "图序",
            previous_step: "上一步",
            next_step: "下一步",
            previous_panel: "上一图",
            next_panel: "下一图",
            fault_position: "第 {n} 处，共 {count} 处",
            fault_count: "共 {count} 处",
            no_step: "这里没有第 {text} 步。",
            no_case: "这里没有第 {text} 组数据。",
            no_fault: "这里没有错误 {text}。",
            shell: "适用于 bash 等 POSIX shell。",
            marks_left_out: "以下标注超出了视图，已略去：{words}",
            flags_left_out: "以下选项对这幅图不适用，已略去：{words}",
            off_carpet: "裁剪范围不能超出地毯，地毯外的格子已略去。",
            drawn_whole: "裁剪会去掉地毯外的格子，因此未裁剪。",
            draws_each: "没有选项能单独选出这幅图，命令会为每幅图各生成一个文件。",
            crop_left_out: "裁剪范围不适用于每一幅图，因此未裁剪。",
            node_alone: "此命令画出所选结点的棋盘。按 Esc 可得到整棵树。",
            input_left_out: "管道输入太长，无法复制，请重新通过管道传给命令。",
            in_step: "第 {step} 步，{cell}",
            previous: "上一处错误",
            next: "下一处错误",
            cell: "{cell}  ·  {facts}",
            fault: "{label}：{sentence}",
            empty: "这里没有蛇。",
            turns_at: "拐点在 {cells}。",
            not_laid: "蛇 {snake} 还没有放下。",
            value: "{name}：{value}。",
            queen: "这里有皇后。",
            blocked: "不可放置。",
            weight: "权值 {weight}。",
            attacked: "被 {queens} 攻击。",
            safe: "没有皇后攻击它。",
            comma: "、",
            space: "",
        }
    }

    #[cfg(feature = "cli")]
    fn page(&self, word: PageWord<'_>) -> String {
        match word {
            PageWord::LanguageTag => self.tag().into(),
            PageWord::EditTheManifest => "请修改清单文件。".into(),
            PageWord::DefaultTitle => "插图".into(),
            PageWord::Overview => "全部插图".into(),
            PageWord::Command => "命令（POSIX shell）".into(),
            PageWord::Snippets => "可直接粘贴的代码".into(),
            PageWord::Copy => "复制".into(),
            PageWord::CopyBlock(label) => format!("复制：{label}"),
            PageWord::Copied => "已复制".into(),
            PageWord::Selected => "已选中".into(),
            PageWord::ShowAll => "显示全部".into(),
            PageWord::FullSize => "查看原图".into(),
            PageWord::FullSizeFigure => "原图".into(),
            PageWord::Close => "关闭".into(),
            PageWord::OpenViewer(None) => "打开交互图".into(),
            PageWord::OpenViewer(Some(theme)) => format!("打开交互图（{theme}）"),
            PageWord::NeedsTikzPackage => r"需要 \usepackage{tikz}，以及该文件第一行列出的宏包。".into(),
            PageWord::NeedsSvgPackage => r"需要 \usepackage{svg}、Inkscape 和 -shell-escape；改用 pdf 图则都不需要。".into(),
            PageWord::NeedsChinesePackage => r"图题需要 \usepackage{ctex}，并用 xelatex 或 lualatex 编译。".into(),
            PageWord::NeedsUnicodeFont => r"图题需要 \usepackage{fontspec} 和包含这些字符的字体，并用 xelatex 或 lualatex 编译。".into(),
        }
    }

    #[cfg(feature = "cli")]
    fn stress(&self, line: StressLine<'_>) -> String {
        match line {
            StressLine::Passed { cases, batches } => {
                format!("答案正确：{} 逐组通过，{batches} 次多组数据的运行也通过", named(cases))
            }
            StressLine::Slowest { run, elapsed } => {
                format!("最慢的一次：{:.3} 秒，{}", elapsed.as_secs_f64(), named(run))
            }
            StressLine::Failed { run, outcome } => {
                let verdict = match outcome {
                    Outcome::Ok => "答案正确",
                    Outcome::Wrong => "答案错误",
                    Outcome::Timeout => "运行超时",
                    Outcome::Crash => "运行错误",
                    Outcome::TooMuchOutput => "输出超限",
                };
                format!("{verdict}：{}", named(run))
            }
            StressLine::Ended { ending, elapsed } => {
                let how = match ending {
                    Ending::Exited(code) => format!("结束，退出码为 {code}"),
                    Ending::Signalled(number) => format!("被信号 {} 终止", signal(number)),
                    Ending::TimedOut => "仍在运行".into(),
                    Ending::Flooded(limit) => format!("已输出超过 {limit} 字节"),
                };
                format!("程序在 {:.3} 秒后{how}", elapsed.as_secs_f64())
            }
            StressLine::StateLeftOver => "这几组数据单独运行都能通过：前一组的状态没有清空".into(),
            StressLine::ReadsTooFewCases => {
                "这几组数据单独运行都能通过：程序似乎没有读完所有数据".into()
            }
            StressLine::SlowTogether => {
                "这几组数据单独运行都能通过：可能是合在一起太慢，也可能是状态没有清空".into()
            }
            StressLine::OtherSizes { failing, up_to } => {
                let sizes = match *failing {
                    FailingSizes::OnlyOne => "其他 N 都能通过".into(),
                    FailingSizes::Every { first, step: 1 } => {
                        format!("从 {first} 起的每个 N 都未通过")
                    }
                    FailingSizes::Every { first, step: 2 } => {
                        format!("从 {first} 起的每个{}数 N 都未通过", ["偶", "奇"][first % 2])
                    }
                    FailingSizes::Every { first, step } => {
                        format!("N = {first}、{}、{} 等都未通过", first + step, first + 2 * step)
                    }
                    FailingSizes::These(ref sizes) => format!("N = {} 未通过", stretches(sizes)),
                };
                format!("{sizes}（测到 N = {up_to}）")
            }
            StressLine::Unsteady => "程序不稳定，同一输入有时能通过：\
                 请检查未初始化的变量、数组越界，或同时运行的几个进程共用的文件"
                .into(),
            StressLine::PrintedNothing => {
                "程序没有任何输出：如果用了 freopen 等文件读写，请改用标准输入输出".into()
            }
            StressLine::OnlyEndingWrong(ending) => {
                let slip = match ending {
                    Ending::Exited(_) => "评测还要求退出码为 0：请让 `int main` 返回 0",
                    Ending::TimedOut => "程序没有结束：读到输入末尾就应停止",
                    _ => "程序在输出之后崩溃了",
                };
                format!("输出正确，但{slip}")
            }
            StressLine::TimeAllowed { limit, flag } => {
                format!("每次运行限时 {} 秒，可用 {flag} 放宽", limit.as_secs_f64())
            }
            StressLine::ForPosixShell => "  （引号按 bash 等 POSIX shell 的规则书写）".into(),
            StressLine::ErrorsEnd => "标准错误的最后几行：".into(),
            StressLine::Input => "输入：".into(),
            StressLine::Repeat(command) => format!("重现命令：{command}"),
        }
    }

    fn carpet_fault(&self, cause: &Cause, names: CellNames) -> String {
        let quoted = |Excerpt { text, more_lines }: &Excerpt| match more_lines {
            0 => format!("“{text}”"),
            _ => format!("“{text}”及其后的 {more_lines} 行"),
        };
        match *cause {
            Cause::Refusal => "“0 0”表示无解，但任何 N 都有解。".into(),
            Cause::Area { n, cells, sides: [ref height, ref width] } => {
                format!("地毯是 {height} × {width}，但 N = {n} 需要恰好 {cells} 格。")
            }
            Cause::AnswerEnds { n } => format!("输出在 N = {n} 的地毯之前就结束了。"),
            Cause::CarpetMissing { n } => format!("缺少 N = {n} 的地毯。"),
            Cause::SidesMissing => "这组输出没有先给出高和宽。".into(),
            Cause::SnakesMissing { first, last } if first == last => {
                format!("缺少第 {first} 条蛇。")
            }
            Cause::SnakesMissing { first, last } => format!("缺少第 {first} 至 {last} 条蛇。"),
            Cause::Stray(ref excerpt) => format!("{}不属于任何一条蛇。", quoted(excerpt)),
            Cause::Leftover { ref excerpt, empty_input: true } => {
                format!("输入为空，却输出了{}。", quoted(excerpt))
            }
            Cause::Leftover { ref excerpt, .. } => {
                format!("最后一组之后多出了{}。", quoted(excerpt))
            }
            Cause::NotANumber(ref text) => format!("“{text}”不是整数。"),
            Cause::CellCount { snake, cells } => {
                format!("第 {snake} 条蛇有 {cells} 格，应为 {snake} 格。")
            }
            Cause::NumberCount { snake, numbers } => {
                format!("第 {snake} 条蛇有 {numbers} 个数；每格两个数，应为 {} 个。", 2 * snake)
            }
            Cause::Outside { snake, ref cell, more, sides: (height, width) } => {
                let (axis, [first, last]) = if (1..=height).contains(&cell.cell.0) {
                    ("列", [1, width].map(|column| names.column(column)))
                } else {
                    ("行", names.row_span(1, height))
                };
                let more =
                    if more == 0 { String::new() } else { format!("，另有 {more} 格越界") };
                let allowed = if first == last {
                    format!("只能是 {first}")
                } else {
                    format!("应在 {first} 到 {last} 之间")
                };
                format!("第 {snake} 条蛇走到了 {}{more}；{axis}号{allowed}。", names.written(cell))
            }
            Cause::Jump { snake, ref from, ref to } => {
                format!(
                    "第 {snake} 条蛇从 {} 跳到了不相邻的 {}。",
                    names.written(from),
                    names.written(to)
                )
            }
            Cause::Parity { snake, turns: 0 } => {
                format!("第 {snake} 条蛇没有拐点，拐点数应为{}。", needed_turns(snake))
            }
            Cause::Parity { snake, turns } => {
                format!("第 {snake} 条蛇有 {turns} 个拐点，拐点数应为{}。", needed_turns(snake))
            }
            Cause::Overlap { snakes: [first, second], ref cell } => match names.written(cell) {
                cell if first == second => format!("第 {first} 条蛇两次经过 {cell}。"),
                cell => format!("第 {first} 条蛇和第 {second} 条蛇都占用了 {cell}。"),
            },
            Cause::Uncovered { ref first, count } => {
                let cells = Vec::from_iter(first.iter().map(|&cell| names.cell(cell))).join("、");
                if count > first.len() {
                    format!("{cells} 等 {count} 格没有被任何蛇覆盖。")
                } else {
                    format!("{cells} 没有被任何蛇覆盖。")
                }
            }
            Cause::StopsInside { snake, numbers } => {
                format!(
                    "输出在第 {snake} 条蛇中途结束：应有 {} 个数，只有 {numbers} 个。",
                    2 * snake
                )
            }
            Cause::OffItsLine { snake: None } => "高和宽应紧接着单独占一行。".into(),
            Cause::OffItsLine { snake: Some(snake) } => {
                format!("第 {snake} 条蛇应紧接着单独占一行。")
            }
            Cause::Padded { ref text, value } => format!("“{text}”应写作“{value}”。"),
            Cause::Split { snake, parts } => format!("第 {snake} 条蛇分成了 {parts} 个连通块。"),
            Cause::NoPath { snake } => format!("第 {snake} 条蛇的格子无法一笔走完。"),
            Cause::NoRightOrder { snake } => {
                format!("第 {snake} 条蛇无论怎么走，拐点数都不是{}。", needed_turns(snake))
            }
            Cause::Stranger { number, n } => format!("没有第 {number} 条蛇：蛇的编号是 1 到 {n}。"),
        }
    }

    fn carpet_hint(&self, hint: Hint) -> String {
        match hint {
            Hint::DebugOutput => "可能忘了删调试输出：请把它打印到标准错误。",
            Hint::DressedNumbers => "请只输出整数，并用空格分隔。",
            Hint::NoCountLine => "输入开头没有数据组数：第一个数就是 N。",
            Hint::ValidFor { n } => return format!("这是 N = {n} 的合法地毯。"),
            Hint::MoreCases => "输出的组数比输入多：请检查如何判断输入结束。",
            Hint::LongestFirst => "蛇是从长到短输出的：应从第 1 条蛇开始。",
            Hint::Swapped => "行和列似乎写反了：先输出 H 再输出 W，每格先行后列。",
            Hint::ZeroBased => "坐标似乎是从 0 开始的：行号和列号都应从 1 开始。",
            Hint::Grid => "这是蛇的编号矩阵：请从头到尾输出每条蛇的坐标。",
            Hint::CutOff => CUT_OFF,
        }
        .into()
    }

    fn score_fault(&self, cause: &queens::Cause) -> String {
        match *cause {
            queens::Cause::Wrong { best, claimed, reach } => {
                let reach = match reach {
                    None => format!("棋盘太大，无法确定是否有合法摆法得 {claimed} 分。"),
                    Some(0) => format!("没有任何合法摆法得 {claimed} 分。"),
                    Some(count) => {
                        format!("有 {count} 种合法摆法得 {claimed} 分，但不是最优。")
                    }
                };
                format!("最高得分是 {best}，不是 {claimed}。{reach}")
            }
            queens::Cause::NoPlacement => {
                format!("这个棋盘无解，应输出“{}”。", queens::score_text(None))
            }
            queens::Cause::Missing { best } => {
                format!("输出在这个棋盘的答案 {} 之前就结束了。", queens::score_text(best))
            }
            queens::Cause::Extra { expected, ref text } => {
                format!("{expected} 个答案之后多出了“{text}”。")
            }
            queens::Cause::Unreadable { ref text, error: NumberError::Overflow, best } => {
                format!("“{text}”太大了；最高得分是 {best}。")
            }
            queens::Cause::Unreadable { ref text, best, .. } => {
                format!("“{text}”不是整数；最高得分是 {best}。")
            }
            queens::Cause::BlankLine => "这一行是空行，评测只接受得分。".into(),
            queens::Cause::Layout { ref text, ref wanted } => {
                format!("这一行是“{text}”，评测要求按宽度 5 右对齐，即“{wanted}”。")
            }
        }
    }

    fn score_hint(&self, hint: queens::Hint, names: CellNames) -> String {
        match hint {
            queens::Hint::IgnoresDiagonal(Some(direction)) => format!(
                "似乎没有判断{}（“{}”相等）上的冲突。",
                self.label(Label::Mask(direction)),
                formula(direction == Direction::Rising)
            ),
            queens::Hint::IgnoresDiagonal(None) => "似乎完全没有判断对角线上的冲突。".into(),
            queens::Hint::NeighbouringRowsOnly(_) => {
                "似乎只比较了相邻两行：每个皇后都要和之前所有的皇后比较。".into()
            }
            queens::Hint::FirstRowUntested(_) => {
                "判断冲突时似乎漏掉了最上面一行的皇后：请检查循环的起点。".into()
            }
            queens::Hint::DeadEndsScored => {
                "似乎把死路也算了分：每行都放了皇后才能更新最大值。".into()
            }
            queens::Hint::HalfSearched(_) => {
                "似乎只搜索了半个棋盘：镜像摆法的得分并不相同。".into()
            }
            queens::Hint::RowLeftOut(row) if names.coords == Coords::Chess => {
                format!("求和时似乎漏掉了从上往下数的第 {row} 行。")
            }
            queens::Hint::RowLeftOut(row) => {
                format!("求和时似乎漏掉了第 {} 行。", names.row(row as i64))
            }
            queens::Hint::PreviousKept => {
                "似乎沿用了上一个棋盘的答案：多组数据要记得重置最大值。".into()
            }
            queens::Hint::Minimum => "这是最小值：题目要求的是最高得分。".into(),
            queens::Hint::CutOff => CUT_OFF.into(),
        }
    }
}

fn list(items: &[String], most: usize) -> String {
    if items.len() > most {
        format!("{} 等 {} 个", items[..most].join("、"), items.len())
    } else {
        items.join("、")
    }
}

fn snake_list(snakes: &[usize], most: usize) -> String {
    let named = numerals(&snakes[..snakes.len().min(most)]).join("、");
    if snakes.len() > most {
        format!("第 {named} 条等 {} 条蛇", snakes.len())
    } else {
        format!("第 {named} 条蛇")
    }
}

fn commas(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join("，")
}

fn span([first, last]: &[String; 2], noun: &str) -> String {
    if first == last {
        format!("第 {first} {noun}")
    } else {
        format!("第 {first} 至 {last} {noun}")
    }
}

fn scored(score: i64) -> String {
    format!("得分 {}", signed(score))
}

fn queens_of(size: usize) -> String {
    match "一二三四五六七八九十".chars().nth(size - 1) {
        Some(numeral) => format!("{numeral}皇后"),
        None => format!("{size} 皇后"),
    }
}

fn about(topic: Topic) -> String {
    match topic {
        Topic::Top(count, goal) => format!("得分最{}的 {count} 种摆法", high(goal)),
        Topic::UnprovenTop(count) => format!("{count} 种摆法，未证明最优"),
        Topic::All(count) => format!("全部 {count} 种摆法"),
        Topic::Unique(classes) => format!("{classes} 种本质不同的摆法"),
        Topic::Symmetries => "旋转与翻转".into(),
        Topic::Steps(Method::Rows) => "回溯".into(),
        Topic::Steps(Method::Permutations) => "枚举全排列".into(),
        Topic::Steps(Method::Bound) => "回溯加最优性剪枝".into(),
        Topic::Steps(Method::Own) => "各个步骤".into(),
        Topic::Tree(Method::Bound) => "剪枝后的搜索树".into(),
        Topic::Tree(Method::Own) => "搜索树".into(),
        Topic::Tree(_) => "回溯搜索树".into(),
    }
}

fn result(found: Found) -> String {
    match found {
        Found::Placement => "有解".into(),
        Found::Score(score) => scored(score),
        Found::Best(goal, score) => format!("最{}得分 {}", high(goal), signed(score)),
        Found::Unproven(score) => format!("得分 {}，未证明最优", signed(score)),
        Found::Nothing => "无解".into(),
        Found::Undecided => "无法判定".into(),
    }
}

fn line_noun(by: By) -> &'static str {
    if by == By::Rows { "行" } else { "列" }
}

fn high(goal: Goal) -> &'static str {
    if goal == Goal::Highest { "高" } else { "低" }
}

fn diagonal_number(Diagonal { rising, constant }: Diagonal) -> String {
    formula(rising).to_owned() + &last_term(constant)
}

fn formula(rising: bool) -> &'static str {
    if rising { "行号 + 列号" } else { "行号 − 列号" }
}

fn needed_turns(snake: usize) -> &'static str {
    if snake % 2 == 1 { "奇数" } else { "正偶数" }
}

#[cfg(feature = "cli")]
fn named(subject: Subject<'_>) -> String {
    match subject {
        Subject::Sizes(sizes) => format!("N = {}", stretches(sizes)),
        Subject::Boards(boards) => format!("棋盘 {}", stretches(boards)),
    }
}
