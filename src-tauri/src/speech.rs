//! Linux's voice. The plugin of the other systems lists every voice once a minute, which here
//! takes seconds, as there are 13,000.

use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicBool, Ordering},
};

use speech_dispatcher::{Connection, Mode, Priority};
use tauri::{State, async_runtime};

#[derive(Clone, Default)]
pub struct Voice {
    connection: Arc<Mutex<Option<Connection>>>,
    is_speaking: Arc<AtomicBool>,
}

#[tauri::command]
pub async fn has_voice(voice: State<'_, Voice>) -> tauri::Result<bool> {
    let request = |service: &Connection| {
        // The dummy is what is left when no synthesiser is installed.
        let modules = service.list_output_modules().ok()?;
        modules.iter().any(|name| name != "dummy").then_some(())
    };
    voice.ask(request).await
}

/// Queues the text, and gives whether it will be spoken. A `rate` of 1 is normal.
#[tauri::command]
pub async fn speak(voice: State<'_, Voice>, text: String, rate: f32) -> tauri::Result<bool> {
    // The service's rates run from -100 to 100, for a tenth of normal to four times.
    let rate = 100.0 * (rate - 1.0) / if rate < 1.0 { 0.9 } else { 3.0 };
    let request = move |service: &Connection| {
        service.set_voice_rate(rate as i32).ok()?;
        service.say(Priority::Important, text).map(drop)
    };
    voice.ask(request).await
}

#[tauri::command]
pub fn is_speaking(voice: State<'_, Voice>) -> bool {
    voice.is_speaking.load(Ordering::Relaxed)
}

impl Voice {
    /// Whether the request succeeded. After a failure, the next one connects anew.
    async fn ask(
        &self,
        request: impl FnOnce(&Connection) -> Option<()> + Send + 'static,
    ) -> tauri::Result<bool> {
        let voice = self.clone();
        let ask = move || {
            let mut connection = (voice.connection.lock()).unwrap_or_else(PoisonError::into_inner);
            *connection = (connection.take().or_else(|| voice.connect()))
                .filter(|service| request(service).is_some());
            connection.is_some()
        };
        async_runtime::spawn_blocking(ask).await
    }

    fn connect(&self) -> Option<Connection> {
        self.is_speaking.store(false, Ordering::Relaxed);
        let service = Connection::open("CopyChess", "main", "user", Mode::Threaded).ok()?;
        service.set_language("en").ok()?;
        let mark = |now| -> Option<Box<dyn FnMut(usize, usize)>> {
            let is_speaking = self.is_speaking.clone();
            Some(Box::new(move |_, _| {
                is_speaking.store(now, Ordering::Relaxed)
            }))
        };
        service.on_begin(mark(true));
        service.on_end(mark(false));
        service.on_cancel(mark(false));
        Some(service)
    }
}
