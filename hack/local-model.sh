#!/usr/bin/env bash
# Usage: hack/local-model.sh NAME
# Serves a Hugging Face model on loopback with Ollama, until it is stopped, and
# prints the base URL once the model is ready. The model is called "local".
# The first run downloads the weights and keeps a 4-bit copy in bin/models.
set -euo pipefail
cd "$(dirname "$0")/.."
name=$1
dir=$PWD/bin/models/${name//\//--}
make --no-print-directory --silent bin/ollama >&2
mkdir -p "$dir"

export OLLAMA_MODELS=$dir/store OLLAMA_NO_CLOUD=1 OLLAMA_KEEP_ALIVE=-1 OLLAMA_CONTEXT_LENGTH=8192
log=$(mktemp)
HOME=$dir OLLAMA_HOST=127.0.0.1:0 bin/ollama serve &>"$log" &
server=$!
trap 'kill $server 2>/dev/null; wait; rm -f "$log"' EXIT
until OLLAMA_HOST=$(grep -om1 'Listening on 127.0.0.1:[0-9]*' "$log" | cut -d' ' -f3); do
  kill -0 $server 2>/dev/null || { cat "$log" >&2; exit 1; }
  sleep 0.1
done
export OLLAMA_HOST

if ! bin/ollama show local &>/dev/null; then
  echo "Downloading $name." >&2
  mkdir -p "$dir/download"
  for file in config.json tokenizer.json tokenizer_config.json model.safetensors; do
    [[ -f $dir/download/$file ]] && continue
    curl --fail --location --progress-bar --retry 3 --continue-at - --output "$dir/$file.part" \
      "${HF_ENDPOINT:-https://huggingface.co}/$name/resolve/main/$file"
    mv "$dir/$file.part" "$dir/download/$file"
  done
  echo "Converting it." >&2
  echo "FROM ." >"$dir/download/Modelfile"
  bin/ollama create local --quantize q4_K_M --file "$dir/download/Modelfile" &>"$dir/convert.log" ||
    { tail -n 3 "$dir/convert.log" >&2; exit 1; }
  rm -r "$dir/download"
fi
echo "http://$OLLAMA_HOST/v1"
wait $server
