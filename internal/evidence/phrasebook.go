package evidence

// phrasebook is all that code writes into a report, in one language.
type phrasebook struct {
	summary, findings, contested, gaps, unread, references string
	inference, uncited, disputed                           string
	nothingFound, checked, sourcesDiffer, supports, denies string
	unanswered, missing, removed, moreRemoved              string
	page, row, trust, retrieved                            string
	statuses                                               map[Status]string
	stops                                                  map[Stop]string
	flaws                                                  map[Flaw]string
}

var english = phrasebook{
	summary: "Summary", findings: "Findings", contested: "Contested claims", gaps: "Open gaps", unread: "Sources that could not be read", references: "References",
	inference: "inference", uncited: "uncited", disputed: "contested",
	nothingFound: "Nothing was found in the sources that bears on the request.",
	checked:      "The claim “%s” is %s.", sourcesDiffer: "The sources disagree.", supports: "For: ", denies: "Against: ",
	unanswered: "Nothing was found on: %s", missing: "The planner still lacked: %s",
	removed: "The statement “%s” was removed: %s.", moreRemoved: "%d more statements were removed.",
	page: "page %d", row: "row %d", trust: "%s, trust %s", retrieved: "retrieved %s",
	statuses: map[Status]string{
		Unverified: "neither supported nor contradicted by the sources", Supported: "supported by the sources",
		Contested: "contested: some sources support it, and some contradict it", Rejected: "contradicted by the sources",
	},
	stops: map[Stop]string{
		OutOfBudget: "The search stopped because the budget allowed no further wave.", PlanComplete: "The search stopped at the end of its plan.",
		EnoughEvidence: "The search stopped once it had enough evidence.", NothingNew: "The search stopped because a wave found little that was new.",
	},
	flaws: map[Flaw]string{
		Uncited: "it cites nothing", UnknownSource: "it cites a source that was not retrieved", StrayFigure: "a number in it is not in its quote",
		StrayQuotation: "a quotation or an address in it is not in the sources", OffTopic: "its quote is about something else",
		StrayName: "a name in it is not in its quote", Reversed: "its quote says the opposite",
		Unsupported: "its quote does not support it", Unchecked: "it could not be verified",
	},
}

var chinese = phrasebook{
	summary: "摘要", findings: "发现", contested: "有争议的说法", gaps: "尚存的缺口", unread: "未能读取的来源", references: "参考文献",
	inference: "推断", uncited: "无引用", disputed: "有争议",
	nothingFound: "未在来源中找到与该请求相关的内容。",
	checked:      "“%s”这一说法%s。", sourcesDiffer: "各来源说法不一。", supports: "支持：", denies: "反对：",
	unanswered: "未找到相关内容：%s", missing: "规划时仍缺少：%s",
	removed: "已删除语句“%s”：%s。", moreRemoved: "另有 %d 条语句被删除。",
	page: "第 %d 页", row: "第 %d 行", trust: "%s，可信度 %s", retrieved: "获取于 %s",
	statuses: map[Status]string{
		Unverified: "既未得到来源支持，也未被来源否定", Supported: "得到来源支持", Contested: "存在争议：有来源支持，也有来源否定", Rejected: "被来源否定",
	},
	stops: map[Stop]string{
		OutOfBudget: "预算不足以再检索一轮，检索已停止。", PlanComplete: "检索计划已执行完毕。",
		EnoughEvidence: "证据已经充分，检索已停止。", NothingNew: "最近一轮几乎没有新发现，检索已停止。",
	},
	flaws: map[Flaw]string{
		Uncited: "没有引用", UnknownSource: "所引来源未被检索到", StrayFigure: "其中的数字不在引文中",
		StrayQuotation: "其中的引语或网址不在来源中", OffTopic: "引文与之无关", Unsupported: "引文不支持该语句", Unchecked: "未能完成核验",
		StrayName: "其中的名称不在引文中", Reversed: "引文的意思与之相反",
	},
}
