//! A model that knows a few synonyms and nothing else.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use candle_core::{DType, Device, Tensor};
use serde_json::{Map, json};

/// Each topic has a dimension, and the last dimension is for all other words.
const TOPICS: [&[&str]; 4] = [
    &["mail", "letter", "correspondence"],
    &["garage", "car", "automobile"],
    &["money", "refund", "payment", "reimburse"],
    &["baking", "bread", "pastry"],
];
const DIMENSIONS: usize = TOPICS.len() + 1;

/// How often `text` touches on each topic.
pub fn vector(text: &str) -> Vec<f32> {
    let counts =
        TOPICS.iter().map(|words| words.iter().flat_map(|word| text.matches(word)).count());
    counts.map(|count| count as f32).chain([0.1]).collect()
}

/// Writes the same knowledge as a BERT with no layers.
pub fn write_model(folder: &Path) {
    let words = Vec::from_iter(["[UNK]"].into_iter().chain(TOPICS.concat()));
    let vocabulary = Map::from_iter((0..).zip(&words).map(|(id, &word)| (word.into(), json!(id))));
    let tokenizer = json!({
        "version": "1.0",
        "pre_tokenizer": { "type": "Whitespace" },
        "model": { "type": "WordLevel", "vocab": vocabulary, "unk_token": "[UNK]" },
    });
    let config = json!({
        "vocab_size": words.len(), "hidden_size": DIMENSIONS, "num_hidden_layers": 0,
        "num_attention_heads": 1, "intermediate_size": 1, "hidden_act": "gelu",
        "hidden_dropout_prob": 0, "max_position_embeddings": 128, "type_vocab_size": 1,
        "initializer_range": 0, "layer_norm_eps": 1, "pad_token_id": 0,
    });
    let rows = Vec::from_iter(words.iter().map(|word| vector(word)));
    let zeros = |shape: &[usize]| Tensor::zeros(shape, DType::F32, &Device::Cpu);
    let weights = [
        ("word_embeddings.weight", Tensor::new(rows, &Device::Cpu)),
        ("position_embeddings.weight", zeros(&[128, DIMENSIONS])),
        ("token_type_embeddings.weight", zeros(&[1, DIMENSIONS])),
        ("LayerNorm.weight", Tensor::ones(DIMENSIONS, DType::F32, &Device::Cpu)),
        ("LayerNorm.bias", zeros(&[DIMENSIONS])),
    ];
    let weights = weights.map(|(name, tensor)| (format!("embeddings.{name}"), tensor.unwrap()));
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("config.json"), config.to_string()).unwrap();
    fs::write(folder.join("tokenizer.json"), tokenizer.to_string()).unwrap();
    candle_core::safetensors::save(&HashMap::from(weights), folder.join("model.safetensors"))
        .unwrap();
}
