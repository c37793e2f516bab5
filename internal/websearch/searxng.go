package websearch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

const (
	maxResults    = 8
	maxReplyBytes = 8 << 20
	searchTimeout = 30 * time.Second
)

type searxng struct {
	baseURL string
	http    *http.Client
}

func newSearxng(baseURL string) searxng {
	return searxng{baseURL: baseURL, http: &http.Client{
		Timeout: searchTimeout,
		// A query with "!!" makes SearXNG redirect to another site, which a model must not get to choose.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

type searxngReply struct {
	Results []struct {
		URL     string `json:"url"`
		Title   string `json:"title"`
		Content string `json:"content"`
	} `json:"results"`
	// Each is an engine's name and what went wrong with it.
	UnresponsiveEngines [][]string `json:"unresponsive_engines"`
}

func (s searxng) search(ctx context.Context, query string) ([]result, error) {
	reply, err := s.ask(ctx, query)
	if err != nil {
		return nil, err
	}
	results := []result{}
	for _, hit := range reply.Results {
		isWeb := strings.HasPrefix(hit.URL, "https://") || strings.HasPrefix(hit.URL, "http://")
		isRepeat := slices.ContainsFunc(results, func(earlier result) bool { return earlier.URL == hit.URL })
		if isWeb && !isRepeat && len(results) < maxResults {
			results = append(results, result{URL: hit.URL, Title: hit.Title, Snippet: hit.Content})
		}
	}
	// SearXNG answers 200 when its engines fail, which must not pass for "nothing exists".
	if len(results) == 0 && len(reply.UnresponsiveEngines) > 0 {
		var faults []string
		for _, fault := range reply.UnresponsiveEngines {
			faults = append(faults, strings.Join(fault, ": "))
		}
		return nil, fmt.Errorf("SearXNG found nothing, and these engines did not answer: %s", strings.Join(faults, "; "))
	}
	return results, nil
}

func (s searxng) ask(ctx context.Context, query string) (searxngReply, error) {
	endpoint, err := url.Parse(s.baseURL)
	if err != nil {
		return searxngReply{}, errors.New("the URL of SearXNG is malformed")
	}
	endpoint = endpoint.JoinPath("search")
	endpoint.RawQuery = url.Values{"q": {query}, "format": {"json"}}.Encode()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, endpoint.String(), nil)
	if err != nil {
		return searxngReply{}, fmt.Errorf("asking SearXNG: %w", err)
	}
	response, err := s.http.Do(request)
	if err != nil {
		return searxngReply{}, fmt.Errorf("asking SearXNG: %w", err)
	}
	defer response.Body.Close()

	switch response.StatusCode {
	case http.StatusOK:
	case http.StatusForbidden:
		return searxngReply{}, errors.New("SearXNG answered 403 Forbidden; add json to search.formats in its settings.yml")
	default:
		return searxngReply{}, fmt.Errorf("SearXNG answered %s", response.Status)
	}
	var reply searxngReply
	if err := json.NewDecoder(io.LimitReader(response.Body, maxReplyBytes)).Decode(&reply); err != nil {
		return searxngReply{}, fmt.Errorf("the reply is not SearXNG's JSON: %w", err)
	}
	if reply.Results == nil {
		return searxngReply{}, errors.New("the reply is not SearXNG's JSON: it has no list of results")
	}
	return reply, nil
}
