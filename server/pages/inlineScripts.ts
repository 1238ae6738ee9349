// Scripts that must run before, or without, the bundle. They are written for the oldest web view.

/** Turns `#/x?…` into `/x?…` before first paint. The origin is spelled out, so no hash can name another. */
export function hashRouteScript(basePath: string): string {
  return (
    `(onhashchange=function(){var l=location,m=/^#[/\\\\]+([^?]*)\\??(.*)/.exec(l.hash);if(m){document.documentElement.hidden=true;` +
    `l.replace(l.origin+${JSON.stringify(`${basePath}/`)}+m[1]+"?"+[l.search.slice(1),m[2]].filter(Boolean).join("&"))}})()`
  );
}

export const tapCookie = 'layar_tap';

/**
 * Runs before a page's markup, with the facts that `renderSession` gives it. In order:
 * - After a launch whose cookie did not stick, it loads the page again with `_s=0`, and the token stays in addresses.
 * - It takes the token out of the address, and so out of the history.
 * - A page that comes back from the browser's cache is hidden and loaded again, unless its session is the latest.
 * - A tap on a link to a bill leaves that address, and the values that the bill's screen has stored, in a cookie for 5 s.
 * - It ends the session that this tab had before, so that Back can't act as the previous borrower.
 */
export const sessionScript =
  '(function(d,l){var e=d.documentElement,t=d.currentScript.dataset,s=t.s;if(!e.hidden){' +
  'if(t.l&&!/layar_tab=/.test(d.cookie))return e.hidden=true,l.replace(l.search+"&_s=0"+l.hash);' +
  'history.replaceState(history.state,"",l.origin+l.pathname+t.q+l.hash);' +
  'addEventListener("pageshow",function(v){if(v.persisted&&d.cookie.indexOf(s)<0)e.hidden=true,l.reload()});' +
  'addEventListener("click",function(v){try{var a=v.target.closest("a");' +
  `d.cookie="${tapCookie}="+encodeURIComponent(JSON.stringify([a.pathname+a.search].concat(JSON.parse(t.t)[a.pathname]` +
  '.map(k=>JSON.parse(localStorage.getItem("layar:"+t.o+":"+k))))))+";path=/;max-age=5"}catch(x){}},true);' +
  'try{var o=sessionStorage.layar;if(s&&top==self&&o!=s){sessionStorage.layar=s;o&&navigator.sendBeacon(t.b+"/_leave?_s="+o)}}catch(x){}' +
  '}})(document,location)';

/** Mock mode only. A hidden tab lets go of its stream, since browsers allow six connections a host. */
export function liveReloadScript(basePath: string): string {
  return (
    `addEventListener("load",function(){var s,d=document,f=function(){s&&s.close();if(!d.hidden)(s=new EventSource(${JSON.stringify(`${basePath}/_layar/live`)}+location.search))` +
    `.onmessage=function(e){e.data!=d.documentElement.dataset.release&&location.reload()}};if(top==self){f();d.addEventListener("visibilitychange",f)}})`
  );
}

/**
 * Loads the page again if its script or style did not arrive, as in a rolling deploy: at most 20 times for one history
 * entry, and ever more slowly. It first asks for the file that failed, since with no network a reload would swap a
 * readable page for the browser's error page. A page whose script came at a second try is left alone.
 */
export const recoveryScript =
  '((h,d,u)=>addEventListener("error",e=>{var t=e.target,n=h.state&&h.state.reloads||0;' +
  'if(!u&&t.parentNode==document.head&&/_layar/.test(t.src||t.href)&&!("interactive"in d)){u=t.src||t.href;' +
  '(t=()=>n<20&&setTimeout(()=>fetch(u).then(r=>r.blob()).then(()=>{if(!("interactive"in d)||/css$/.test(u))' +
  'h.replaceState(Object.assign({},h.state,{reloads:n+1}),""),location.reload()},t),Math.min(400<<n,1e4)))()}},true))(history,document.documentElement.dataset)';
