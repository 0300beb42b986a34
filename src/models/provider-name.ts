const SPELLINGS: Partial<Record<string, string>> = {
  ai: 'AI',
  cn: 'China',
  deepseek: 'DeepSeek',
  huggingface: 'Hugging Face',
  minimax: 'MiniMax',
  moonshotai: 'Moonshot AI',
  openai: 'OpenAI',
  opencode: 'OpenCode',
  openrouter: 'OpenRouter',
  xai: 'xAI',
  zai: 'Z.ai',
};

/** A provider's id as people write it. An endpoint's id is its address, which stays as it is. */
export function providerName(provider: string): string {
  if (provider.includes('/')) return provider;
  const spell = (word: string) =>
    Object.hasOwn(SPELLINGS, word) ? SPELLINGS[word] : word.charAt(0).toUpperCase() + word.slice(1);
  return provider.split('-').map(spell).join(' ');
}
