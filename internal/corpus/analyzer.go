package corpus

import (
	"sync/atomic"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/char/asciifolding"
	"github.com/blevesearch/bleve/v2/analysis/lang/cjk"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/analysis/token/lowercase"
	"github.com/blevesearch/bleve/v2/analysis/token/porter"
	"github.com/blevesearch/bleve/v2/analysis/tokenizer/unicode"
)

// newAnalyzer makes terms of words without case, accents or English endings, and of pairs of
// CJK characters. An index has the single characters too, for a query that is just one.
func newAnalyzer(singles bool) analysis.Analyzer {
	return &analysis.DefaultAnalyzer{
		CharFilters: []analysis.CharFilter{asciifolding.New()},
		Tokenizer:   unicode.NewUnicodeTokenizer(),
		TokenFilters: []analysis.TokenFilter{
			cjk.NewCJKWidthFilter(), en.NewPossessiveFilter(), lowercase.NewLowerCaseFilter(), cjk.NewCJKBigramFilter(singles), porter.NewPorterStemmer(),
		},
	}
}

// countingAnalyzer adds up the terms of an index, which BM25 needs and bleve does not keep.
type countingAnalyzer struct {
	analysis.Analyzer
	terms atomic.Int64
}

func (a *countingAnalyzer) Analyze(text []byte) analysis.TokenStream {
	tokens := a.Analyzer.Analyze(text)
	a.terms.Add(int64(len(tokens)))
	return tokens
}
