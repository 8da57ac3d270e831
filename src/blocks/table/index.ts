import type { Category } from '../types.ts';

export const CATEGORIES: readonly Category[] = [];
