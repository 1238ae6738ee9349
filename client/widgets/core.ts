// The widgets that every page downloads. Bytes here count against the confirm screen's budget.
import './reset.css';
import './base.css';
import type { Registry } from '../engine/widget';
import { Box } from './Box';
import { Button } from './Button';
import { Checkbox } from './Checkbox';
import { Frame } from './Frame';
import { Header } from './Header';
import { Icon } from './Icon';
import { Image } from './Image';
import { Modal } from './Modal';
import { Rows } from './Rows';
import { Skeleton } from './Skeleton';
import { Text } from './Text';

export const coreWidgets: Registry = {
  box: Box,
  button: Button,
  checkbox: Checkbox,
  frame: Frame,
  header: Header,
  icon: Icon,
  image: Image,
  modal: Modal,
  rows: Rows,
  skeleton: Skeleton,
  text: Text,
};
