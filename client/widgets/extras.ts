// The widgets marked `extra` in their schema: a second bundle, fetched by the first screen that uses one.
import './fields.css';
import type { Registry } from '../engine/widget';
import { Choice } from './Choice';
import { Document } from './Document';
import { Feed } from './Feed';
import { Fold } from './Fold';
import { Input } from './Input';
import { Photos } from './Photos';
import { Carousel } from './Carousel';
import { Keypad } from './Keypad';
import { Wide } from './Wide';
import { Stars } from './Stars';
import { Steps } from './Steps';

export const extraWidgets: Registry = {
  choice: Choice,
  document: Document,
  feed: Feed,
  fold: Fold,
  input: Input,
  stars: Stars,
  steps: Steps,
  wide: Wide,
  keypad: Keypad,
  carousel: Carousel,
  photos: Photos,
};
